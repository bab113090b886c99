// Plays a .glb with three.js in Chromium, saves its middle frame, and prints the timings as JSON.
//
// The page is served on the loopback address and posts its results back, so no browser driver is needed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';

const [scene, picture, size = '1280x720', frames = '60'] = process.argv.slice(2);
if (!picture) {
  console.error('usage: node play.js SCENE.glb PICTURE.png [WxH] [FRAMES]');
  process.exit(2);
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };
const model = await readFile(scene);
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, 'http://127.0.0.1');
  if (request.method === 'POST') server.emit('report', await json(request));
  const body = pathname === '/scene.glb' ? model : await readFile(new URL(`.${pathname}`, import.meta.url)).catch(() => null);
  // Isolation gives performance.now() its finest resolution.
  response.writeHead(body ? 200 : 404, {
    'content-type': TYPES[extname(pathname)] ?? 'application/octet-stream',
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
  response.end(body ?? '');
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const profile = await mkdtemp(join(tmpdir(), 'furlong-three-'));
const browser = spawn(process.env.CHROMIUM ?? 'chromium', [
  // With no GPU this is Mesa's llvmpipe, the rasteriser behind lavapipe, and not Chromium's slower SwiftShader.
  '--use-angle=gl',
  '--ignore-gpu-blocklist',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  `--user-data-dir=${profile}`,
  // Chromium will not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  `--app=http://127.0.0.1:${server.address().port}/page.html?${new URLSearchParams({ size, frames })}`,
], { stdio: 'ignore' });
const ended = once(browser, 'close').then(
  () => [{ error: 'Chromium closed before the scene had played' }],
  () => [{ error: 'Chromium was not found: install it, or set CHROMIUM to its path' }],
);

const [{ error, png, ...figures }] = await Promise.race([once(server, 'report'), ended]);
browser.kill();
await ended;
server.close();
await rm(profile, { recursive: true, force: true, maxRetries: 5 });
if (error) {
  console.error(error);
  process.exit(1);
}
await writeFile(picture, png.split(',')[1], 'base64');
console.log(JSON.stringify(figures));
