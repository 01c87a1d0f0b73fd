#!/bin/sh
# A UCI engine that behaves as its file's name says. It notes its process id and its searches beside that file.
echo $$ >> "$0.pids"
manner=$(basename "$0")
while read -r command rest; do
    case $command in
        uci)
            # It gives up waiting after half a minute.
            for _ in $(seq 600); do
                if [ "$manner" != held ] || [ -e "$0.released" ]; then break; fi
                sleep 0.05
            done
            printf 'id name Fake %s\nuciok\n' "$BOARDHALL_ADMIN_TOKEN"
            ;;
        isready) echo readyok ;;
        position)
            echo "$rest" >> "$0.positions"
            # "fen" and its six fields, then "moves" and those.
            # shellcheck disable=SC2086
            set -- $rest
            if [ $# -gt 7 ] && [ $(($# % 2)) = 1 ]; then move=a7a6 score=300; else move=a2a3 score=0; fi
            ;;
        go)
            case $manner in
                crashing) exit 3 ;;
                hanging) sleep 60 ;;
                illegal) printf 'info score cp 1 pv e1e8\nbestmove e1e8\n' ;;
                                boastful) printf 'info score mate 1 pv %s\nbestmove %s\n' $move $move ;;
                absurd) printf 'info score cp -2147483648 pv %s\nbestmove %s\n' $move $move ;;
                scoreless) echo "bestmove $move" ;;
                flooding) head -c 1000000 /dev/zero ;;
                *) printf 'info string score cp 999\ninfo depth 9 score cp %s pv %s\nbestmove %s\n' $score $move $move ;;
            esac
            ;;
    esac
done
