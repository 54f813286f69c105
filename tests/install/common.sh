# shellcheck shell=bash
# Sourced by the tests that start from nothing. They test the checkout's last commit. Their one
# optional argument is a folder to work in and keep, so that a second run builds only what changed.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
commit=$(git -C "$checkout" rev-parse --short HEAD)
if (($#)); then
  mkdir -p "$1"
  scratch=$(realpath "$1")
else
  scratch=$(mktemp -d)
  trap 'rm -rf --one-file-system "$scratch"' EXIT
fi

# publish REPOSITORY: a git repository whose branch main is that commit.
publish() {
  rm -rf "$1"
  git init --quiet --bare --initial-branch=main "$1"
  git -C "$checkout" push --quiet "$1" "$commit:refs/heads/main"
}

# clone URL FOLDER [COMMAND]...: COMMAND is what git runs under.
clone() {
  local url=$1 folder=$2
  shift 2
  if "$@" test -d "$folder"; then
    "$@" git -C "$folder" fetch --quiet "$url" main
    # After a chown, git would write every file anew, and all would be built again.
    "$@" git -C "$folder" update-index -q --refresh
    "$@" git -C "$folder" reset --quiet --hard FETCH_HEAD
  else
    "$@" git clone --quiet "$url" "$folder"
  fi
}

passed() {
  echo "ok: $1, at $commit after $SECONDS s"
}
