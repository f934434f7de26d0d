#!/bin/sh
# Fits the player's weights from nothing, by self-play, and writes them to game/solver/player_weights.
set -eu
cd "$(dirname "$0")"
weights=../../../player_weights
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
"${CXX:-c++}" -std=c++20 -O3 -march=native -ffast-math fit.cpp -o "$work/fit"

ROUNDS
