// npm start, npm test and npm run build. This file keeps to old syntax, so that an old Node gets as far as the message.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

// The build tools do not run on the releases in between.
if ((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22) {
  import('./bootstrap/tasks.mjs').then(({ runTask }) => runTask(process.argv.slice(2)));
} else {
  console.error(
    `Tabella needs Node 20.19 or a later 20, or Node 22.12 or later. This is Node ${process.versions.node}. ` +
      'Get a current one from https://nodejs.org.',
  );
  process.exitCode = 1;
}
