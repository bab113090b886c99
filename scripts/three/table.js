// Sets the figures of `furlong bench --json` beside those of play.js.
import { readFileSync } from 'node:fs';

const [ours, theirs] = process.argv.slice(2).map((file) => JSON.parse(readFileSync(file, 'utf8')));
const MEASURES = { frame_ms_p50: 'frame, ms', cpu_ms_p50: 'CPU, ms', draw_calls: 'draw calls', triangles: 'triangles' };
const row = (label, ...cells) => console.log(label.padEnd(12) + cells.map((cell) => cell.padStart(15)).join(''));
const figure = (value) => (Number.isInteger(value) ? String(value) : value.toFixed(2));

console.log(`furlong on ${ours.adapter}\nthree.js on ${theirs.adapter}\n`);
row('median', 'furlong', `three.js r${theirs.revision}`, 'ratio');
for (const [key, label] of Object.entries(MEASURES)) {
  row(label, figure(ours[key]), figure(theirs[key]), (theirs[key] / ours[key]).toFixed(1));
}
