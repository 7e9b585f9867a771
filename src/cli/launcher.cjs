#!/usr/bin/env node
// These have bundles of their own, since loading the other commands' parsers takes longer than most of their runs.
// The server, as editors start it, would otherwise hold them in memory twice.
const isServer = process.argv.slice(2).join(' ') === 'lsp --stdio';
if (isServer) module.require('./server.js');
else if (['inspect', 'analyze'].includes(process.argv[2])) module.require(`./cli-${process.argv[2]}.js`);
else {
  // Compiling this bundle is half of a short run, so the build saves V8's result. V8 would take that of another
  // system for its own and crash, so the name says which Node made it.
  const { existsSync, readFileSync } = module.require('node:fs');
  const { Script } = module.require('node:vm');
  const filename = `${__dirname}/cli-main.js`;
  const cache = `${__dirname}/compiled/${process.platform}-${process.arch}-${process.version}`;
  const code = module.require('node:module').wrap(readFileSync(filename, 'utf8'));
  module.exports = new Script(code, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  module.exports.runInThisContext()({}, require, module, filename, __dirname);
}
