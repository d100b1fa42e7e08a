#!/bin/sh
types='s c'
# shellcheck source=tests/netlib.sh
. "$(dirname "$0")/netlib.sh"
