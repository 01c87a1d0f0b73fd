#!/usr/bin/env bash
# Tries deploy/nginx.conf on loopback, with only its ports and its certificate changed.
set -euo pipefail
scripts=$(dirname "$(realpath "$0")")
source "$scripts/lib/tools.sh"
source "$scripts/checks/server.sh"
PATH=$PATH:/usr/sbin
require_program nginx "on Debian, install nginx-light"
require_program openssl "it makes the certificate"

# The server's own pages must pass even when only another origin is listed.
start_server --trusted-proxies 127.0.0.1 --sign-up-burst 10 --allowed-origins https://club.example

read -r http_port https_port < <(python3 -c '
import socket
print(*(s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]))')
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=check \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$folder/privkey.pem" -out "$folder/fullchain.pem" 2> /dev/null

sed -e "s|listen 80;|listen 127.0.0.1:$http_port;|" \
    -e "s|listen 443 |listen 127.0.0.1:$https_port |" \
    -e "s|server 127.0.0.1:8080;|server ${url#http://};|" \
    -e "s|/etc/letsencrypt/live/games.example.org|$folder|" \
    "$scripts/../deploy/nginx.conf" > "$folder/site.conf"
if grep -E '^\s*listen ' "$folder/site.conf" | grep -v 'listen 127.0.0.1:'; then
    echo "error: that line would listen beyond loopback" >&2
    exit 1
fi
cat > "$folder/nginx.conf" << END
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    $(printf '%s_temp_path spool; ' client_body proxy fastcgi uwsgi scgi)
    include site.conf;
}
END
# As root, nginx would give its spool to another user.
((EUID != 0)) || echo "user root;" >> "$folder/nginx.conf"
nginx -v
nginx -p "$folder" -c nginx.conf -e stderr &
# nginx writes this file once it listens.
for _ in {1..50}; do [[ -s $folder/nginx.pid ]] || sleep 0.1; done

PYTHONPATH=$scripts python3 -m checks.proxy "$http_port" "$https_port" "$folder/fullchain.pem"
