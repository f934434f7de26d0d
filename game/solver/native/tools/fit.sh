#!/bin/sh
# Fits the player's weights from nothing, by self-play, and writes them to game/solver/player_weights.
set -eu
cd "$(dirname "$0")"
weights=../../player_weights
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
"${CXX:-c++}" -std=c++20 -O3 -march=native -ffast-math fit.cpp -o "$work/fit"

# The two-suit game teaches fastest, so the other two start from its weights.
#           FROM                  TO                    SEED SUITS GAMES  BUDGET LAMBDA CONSOLATION RATES
"$work/fit" new                   "$work/2.bin"         1    2     50000  30     0.5    0.3         0.0015 0.0004
"$work/fit" "$work/2.bin"         "$weights/2-suit.bin" 2    2     50000  80     0.5    0.1         0.0004 0.00003
"$work/fit" "$weights/2-suit.bin" "$weights/1-suit.bin" 3    1     24000  60     0.5    0.1         0.0006 0.00003
"$work/fit" "$weights/2-suit.bin" "$work/4.bin"         4    4     110000 50     0.5    0.3         0.0008 0.0003
"$work/fit" "$work/4.bin"         "$weights/4-suit.bin" 5    4     50000  150    0.5    0.1         0.0003 0.00003
