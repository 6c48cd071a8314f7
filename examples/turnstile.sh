#!/bin/sh
# An oracle for 'fsmith refine --oracle-command': a turnstile that opens for two coins.
# It answers the line "reset" with "ok", and each input with one output. Here a program for a real
# device would write the input to a serial port, and read the reply.

coins=0
while read -r line; do
  case "$line:$coins" in
    reset:*) coins=0; echo ok ;;
    coin:2) echo refund ;;
    coin:1) coins=2; echo unlock ;;
    coin:0) coins=1; echo wait ;;
    push:2) coins=0; echo pass ;;
    push:*) echo blocked ;;
    *) echo "unknown input: $line" >&2; exit 1 ;;
  esac
done
