// Runs Khronos's validator on each .glb that is named, and fails on any error or warning.
import { readFile } from 'node:fs/promises';
import { validateBytes } from 'gltf-validator';

const WARNING = 1;

for (const file of process.argv.slice(2)) {
  const { issues } = await validateBytes(new Uint8Array(await readFile(file)), { maxIssues: 0 });
  const faults = issues.messages.filter((issue) => issue.severity <= WARNING);
  for (const { code, pointer, message } of faults.slice(0, 20)) console.error(`${file}: ${pointer}: ${code}: ${message}`);
  console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (faults.length > 0) process.exitCode = 1;
}
