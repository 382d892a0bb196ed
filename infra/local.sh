#!/usr/bin/env bash
# Starts the services of compose.yaml as local processes on loopback, until it is interrupted.
#
#   uv run infra/local.sh DATA_DIR [postgres] [minio] [prefect] [dask] [worker]
#
# With none named it starts all. It needs minio, and PostgreSQL's initdb and postgres, on PATH.
# Without postgres, Prefect keeps its data in SQLite. DATA_DIR/env appears once all are up:
# source it to use them.
set -euo pipefail

infra=$(cd "$(dirname "$0")" && pwd)
data=$(mkdir -p "${1:?Give a folder for the data of the services}" && cd "$1" && pwd)
shift
wanted=" ${*:-postgres minio prefect dask worker} "
: "${POSTGRES_PORT:=5433}" "${MINIO_PORT:=9000}" "${PREFECT_PORT:=4200}" "${DASK_PORT:=8786}"

pids=()
shared=()

# The last to start is the first to stop. Prefect's worker can outlast a plain request.
stop() {
  rm -f "$data/env"
  for ((i = ${#pids[@]} - 1; i >= 0; i--)); do
    kill "${pids[i]}" 2>/dev/null || continue
    for _ in {1..50}; do
      kill -0 "${pids[i]}" 2>/dev/null || continue 2
      sleep 0.3
    done
    kill -9 "${pids[i]}" 2>/dev/null || true
  done
}
trap stop EXIT
trap 'exit 0' INT TERM

wants() { [[ $wanted == *" $1 "* ]]; }
share() { export "${@?}"; shared+=("$@"); }
listens() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# start NAME PORT COMMAND...: runs it, and waits until the port answers, unless that is "-".
start() {
  local name=$1 port=$2
  shift 2
  if [[ $port != - ]] && listens "$port"; then
    echo "Port $port, for $name, is taken." >&2
    exit 1
  fi
  "$@" >"$data/$name.log" 2>&1 &
  pids+=($!)
  until [[ $port == - ]] || listens "$port"; do
    kill -0 $! 2>/dev/null || { cat "$data/$name.log" >&2; exit 1; }
    sleep 0.5
  done
  echo "$name is up; its log is $data/$name.log"
}

rm -f "$data/env"
[[ -f $data/password ]] || (umask 077; python -c 'import secrets; print(secrets.token_hex(16))' >"$data/password")
password=$(<"$data/password")
share DO_NOT_TRACK=1 PREFECT_SERVER_ANALYTICS_ENABLED=false AWS_EC2_METADATA_DISABLED=true \
  PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY=false "PREFECT_HOME=$data/prefect"

if wants postgres; then
  # PostgreSQL refuses to run as root.
  as_user=()
  mkdir -p "$data/postgres"
  if [[ $EUID == 0 ]]; then
    as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
    chown nobody "$data/postgres"
  fi
  if [[ ! -d $data/postgres/data ]]; then
    cp "$data/password" "$data/postgres/password"
    [[ $EUID != 0 ]] || chown nobody "$data/postgres/password"
    "${as_user[@]}" initdb --pgdata "$data/postgres/data" --username prefect --encoding UTF8 \
      --auth scram-sha-256 --pwfile "$data/postgres/password" >"$data/initdb.log"
  fi
  start postgres "$POSTGRES_PORT" "${as_user[@]}" postgres -D "$data/postgres/data" \
    -h 127.0.0.1 -p "$POSTGRES_PORT" -k ""
  database="postgresql+asyncpg://prefect:$password@127.0.0.1:$POSTGRES_PORT/postgres"
fi

if wants minio; then
  share "AWS_ENDPOINT_URL=http://127.0.0.1:$MINIO_PORT" AWS_DEFAULT_REGION=us-east-1 \
    AWS_ACCESS_KEY_ID=nutgraf "AWS_SECRET_ACCESS_KEY=$password"
  mkdir -p "$data/minio/news"
  MINIO_ROOT_USER=nutgraf MINIO_ROOT_PASSWORD=$password MINIO_UPDATE=off MINIO_BROWSER=off \
    MINIO_CALLHOME_ENABLE=off start minio "$MINIO_PORT" \
    minio server "$data/minio" --address "127.0.0.1:$MINIO_PORT"
fi

if wants prefect; then
  share "PREFECT_API_URL=http://127.0.0.1:$PREFECT_PORT/api"
  PREFECT_API_DATABASE_CONNECTION_URL=${database:-sqlite+aiosqlite:///$data/prefect.db} \
    start prefect "$PREFECT_PORT" prefect server start --host 127.0.0.1 --port "$PREFECT_PORT"
fi

if wants dask; then
  share "NUTGRAF_CLUSTER=tcp://127.0.0.1:$DASK_PORT"
  private=(--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0)
  start dask-scheduler "$DASK_PORT" dask scheduler --port "$DASK_PORT" "${private[@]}"
  MALLOC_TRIM_THRESHOLD_=268435456 MALLOC_MMAP_THRESHOLD_=33554432 \
    start dask-workers - dask worker "$NUTGRAF_CLUSTER" --nworkers 2 --nthreads 1 "${private[@]}"
fi

if wants worker; then
  share "NUTGRAF_CONFIG=${NUTGRAF_CONFIG:-$infra/nutgraf.toml}"
  prefect work-pool create nutgraf --type process --overwrite >"$data/deploy.log"
  (cd "$infra" && prefect --no-prompt deploy --all) >>"$data/deploy.log"
  start worker - prefect worker start --pool nutgraf --limit 1
fi

(umask 077; printf 'export %q\n' "${shared[@]}" >"$data/env.partial"; mv "$data/env.partial" "$data/env")
echo "All are up. In another shell: source $data/env"
wait
