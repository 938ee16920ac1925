# Usage: supervise.sh FOLDER COMMAND...
# Runs a server in a process group of its own and sends it each signal that is named on standard input.
# Standard input ends when the parent dies, even by kill -9. Then the server and its folder go too.
folder=$1
shift
set -m
"$@" </dev/null &
server=$!
{
  while read -r signal; do kill -s "$signal" -- "-$server"; done
  trap '' TERM
  kill -s KILL -- "-$server"
  sleep 1
  rm -rf "$folder"
} &
watcher=$!
set +m
# Ctrl-C reaches the parent as well, which chooses when the server ends.
trap '' INT HUP TERM
wait "$server"
kill -s KILL -- "-$server" 2>/dev/null
kill "$watcher"
wait "$watcher"
