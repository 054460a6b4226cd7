// Runs each line of its input confined to the current folder, and prints the
// milliseconds that it took. The first includes starting the library.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";

let started = false;
for await (const line of createInterface({ input: process.stdin })) {
  const start = performance.now();
  if (!started) {
    await SandboxManager.initialize({
      network: { allowedDomains: [], deniedDomains: [] },
      filesystem: { denyRead: [], allowWrite: ["."], denyWrite: [] },
    });
    started = true;
  }
  const command = await SandboxManager.wrapWithSandbox(line);
  const [status] = await once(spawn(command, { shell: true, stdio: ["ignore", "ignore", "inherit"] }), "exit");
  SandboxManager.cleanupAfterCommand();
  console.log(status === 0 ? performance.now() - start : `status ${status}`);
}
await SandboxManager.reset();
