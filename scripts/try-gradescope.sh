#!/usr/bin/env bash
# Runs a packed autograder in a fresh Debian tree, as Gradescope would, and prints the results of each upload.
# Usage, as root: scripts/try-gradescope.sh TREE AUTOGRADER.zip UPLOAD...
# debootstrap makes TREE if it is missing, and a copy of it is used. An UPLOAD is a folder; if UPLOAD.json exists, that
# is its submission_metadata.json.
set -euo pipefail
[ "${INSIDE:-}" ] || INSIDE=1 exec unshare --mount --pid --fork --kill-child "$0" "$@"
tree=$1 zip=$2
shift 2
[ -d "$tree" ] || debootstrap --variant=minbase bookworm "$tree" >&2

image=$(mktemp -d "${tree%/}.XXXXXX")
trap 'umount -q "$image/proc" "$image/dev/pts"; rm -rf --one-file-system "$image"' EXIT
cp -a "$tree/." "$image"
cp /etc/resolv.conf "$image/etc/"
mount -t proc proc "$image/proc"
mount -t devpts -o ptmxmode=666 devpts "$image/dev/pts"
inside() { env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin chroot "$image" env -C /autograder "$@"; }

root=$image/autograder
mkdir "$root"
unzip -q "$zip" -d "$root/source"
cp "$root/source/run_autograder" "$root/"
inside bash source/setup.sh >&2

for upload in "$@"; do
  rm -rf "$root"/{submission,results,submission_metadata.json}
  cp -r "$upload" "$root/submission"
  [ ! -f "${upload%/}.json" ] || cp "${upload%/}.json" "$root/submission_metadata.json"
  inside ./run_autograder >&2
  cat "$root/results/results.json"
done
