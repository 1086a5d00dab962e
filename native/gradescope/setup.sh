#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
packages=(@PACKAGES@)
node_version=@NODE_VERSION@

apt_install() { DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"; }
apt-get update -qq
apt_install "${packages[@]}"

# The Node of Ubuntu and Debian is often too old, so the image gets the version that packed the suite.
node=/usr/local/bin/node
if [ -f node.gz ]; then gunzip node.gz && install -m 755 node $node && rm node; fi
if [ "$($node --version 2>/dev/null)" != "$node_version" ]; then
  apt_install ca-certificates curl
  release=${NODEJS_ORG_MIRROR:-https://nodejs.org/dist}/$node_version
  name=node-$node_version-linux-$(dpkg --print-architecture | sed s/amd64/x64/)
  curl -fsSL --retry 3 -O "$release/$name.tar.gz" -O "$release/SHASUMS256.txt"
  sha256sum --check --ignore-missing SHASUMS256.txt
  tar -xzf "$name.tar.gz" -C /usr/local/bin --strip-components 2 --no-same-owner "$name/bin/node"
  rm "$name.tar.gz" SHASUMS256.txt
fi

# A suite that does not work here stops the build now, before any student meets it. This fills the cache too.
bash run_autograder --check || {
  echo 'The suite does not work in this image. If it lacks a tool or a library, pack again with --install PACKAGE.' >&2
  exit 1
}
