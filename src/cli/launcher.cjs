#!/usr/bin/env node
// `inspect` has a bundle of its own, since loading the other commands' parsers takes longer than most inspections.
module.require(process.argv[2] === 'inspect' ? './cli-inspect.js' : './cli-main.js');
