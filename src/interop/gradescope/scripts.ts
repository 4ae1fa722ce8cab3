// These scripts are the same for every problem: no user's text goes into them.
import { BUNDLES } from './paths.ts';

const PRELUDE = `#!/usr/bin/env bash
set -euo pipefail
umask 022
cd "\${AUTOGRADER_ROOT:-/autograder}"
export PATH="$PWD/source/node_modules/node/bin:$PATH"`;

export const SETUP = `${PRELUDE}

export DEBIAN_FRONTEND=noninteractive
apt-get update
# Drop the compilers that your course does not need.
apt-get install -y --no-install-recommends \\
  ca-certificates npm util-linux gcc g++ python3 default-jdk-headless rustc golang-go fp-compiler

# Ubuntu's Node is too old for tilejudge, so package.json names a newer one. Only that package may run a script.
# Ubuntu's npm finds its modules only under Ubuntu's Node.
cd source
/usr/bin/node /usr/bin/npm install --ignore-scripts --no-audit --no-fund
/usr/bin/node /usr/bin/npm rebuild node
chmod -R go=rX node_modules
node_modules/node/bin/node ${BUNDLES}/cli.cjs --version
`;

export const RUN_AUTOGRADER = `${PRELUDE}

# Keep this a minute below the assignment's timeout.
seconds="\${AUTOGRADER_SECONDS:-540}"

mkdir -p results
rm -f results/results.json

# Where the kernel offers no isolation, these permissions are what keeps a submission from the answers and the
# result. It may reach node_modules alone, which holds Node and the TypeScript compiler.
shopt -s dotglob
for path in * source/*; do
  if [[ -L $path ]]; then continue; fi
  if ((EUID == 0)); then chown 0:0 -- "$path"; fi
  case $path in
    source) chmod 711 source ;;
    source/node_modules) ;;
    *) chmod go= -- "$path" ;;
  esac
done
chmod 711 .

exec node source/${BUNDLES}/cli.cjs autograde "$PWD" "$seconds"
`;
