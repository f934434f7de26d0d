#!/bin/sh
# One more round of fitting from the shipped weights, and the paired test of its result.
set -eu
[ $# = 3 ] || [ $# = 4 ] || { echo "usage: fit.sh SUITS GAMES SEED [HANDICAPPED]" >&2; exit 2; }
suits=$1 games=$2 seed=$3 handicapped=${4:-0}
cd "$(dirname "$0")/../../../.."
mkdir -p build/fit
for tool in fit trial; do
  "${CXX:-c++}" -std=c++20 -O3 -march=native -ffast-math "game/solver/native/tools/$tool.cpp" -o "build/fit/$tool"
done
shipped=game/solver/player_weights/$suits-suit.bin fitted=build/fit/$suits-suit.bin
# The five numbers are the search budget, lambda, the consolation, and the first and last learning rates.
round="$seed $suits $games 120 0.7 0 0.00025 0.00002 $handicapped"
{
  echo "fit $round"
  # shellcheck disable=SC2086
  build/fit/fit "$shipped" "$fitted" $round
  build/fit/trial "$shipped" "$fitted" "$suits" 2000 120
} 2>&1 | tee "build/fit/$suits-suit.log"
