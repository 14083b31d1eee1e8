import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

import { type Listening, serve } from "../harness/index.ts";

export const MODEL = "smollm2";
const START_SECONDS = 90;

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run ./run test peers.`);
  return value;
}

export async function freeAddress(): Promise<string> {
  const placeholder = await serve(() => {});
  await placeholder.close();
  return new URL(placeholder.origin).host;
}

/** Runs a server until it answers at `path`. If it never does, the error holds what it printed. */
async function start(address: string, path: string, command: string[], env: object = {}): Promise<Listening> {
  const child: ChildProcess = spawn(command[0]!, command.slice(1), { env: { ...process.env, ...env } });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (data) => (printed = (printed + data).slice(-4000)));
  await once(child, "spawn");
  const exited = once(child, "exit");
  const close = async () => {
    child.kill();
    await exited;
  };
  const origin = `http://${address}`;
  for (let tries = 0; tries < START_SECONDS * 4 && child.exitCode === null; tries++) {
    if ((await fetch(origin + path).catch(() => undefined))?.ok) return { origin, close };
    await setTimeout(250);
  }
  await close();
  throw new Error(`${command[0]} did not start:\n${printed}`);
}

function ollamaEnvironment(folder: string, address: string) {
  return { HOME: folder, OLLAMA_MODELS: join(folder, "models"), OLLAMA_HOST: address, OLLAMA_NO_CLOUD: "1" };
}

export function startOllama(folder: string, address: string, origins = ""): Promise<Listening> {
  return start(address, "/api/version", ["ollama", "serve"], { ...ollamaEnvironment(folder, address), OLLAMA_ORIGINS: origins });
}

/** Has Ollama import the model into `folder`, and returns the GGUF file that it made, which llama-server reads too. */
export async function importModel(folder: string): Promise<string> {
  const address = await freeAddress();
  const ollama = await startOllama(folder, address);
  try {
    // On a small machine, more threads only wait for each other and for the browser.
    writeFileSync(join(folder, "Modelfile"), `FROM ${setting("SOURCEBOUND_CHAT_MODEL")}\nPARAMETER num_thread 1\n`);
    const env = { ...process.env, ...ollamaEnvironment(folder, address) };
    execFileSync("ollama", ["create", MODEL, "--quantize", "q8_0"], { cwd: folder, env, stdio: "pipe" });
  } finally {
    await ollama.close();
  }
  const manifest = readFileSync(join(folder, "models/manifests/registry.ollama.ai/library", MODEL, "latest"), "utf8");
  const { layers } = JSON.parse(manifest) as { layers: { mediaType: string; digest: string }[] };
  const weights = layers.find((layer) => layer.mediaType.endsWith(".model"))!;
  return join(folder, "models/blobs", weights.digest.replace(":", "-"));
}

export async function startLlamaServer(gguf: string, key: string): Promise<Listening> {
  const address = await freeAddress();
  const [host, port] = address.split(":");
  const options = `--alias ${MODEL} --host ${host} --port ${port} --api-key ${key} --ctx-size 4096 --parallel 1 --threads 1`;
  return start(address, "/health", ["llama-server", "--model", gguf, ...options.split(" ")]);
}

/** A new wiki in `folder`, with TextExtracts as on Wikipedia, and these articles in wikitext. */
export async function startMediaWiki(folder: string, articles: Record<string, string>): Promise<Listening> {
  const [code, address] = [setting("SOURCEBOUND_MEDIAWIKI"), await freeAddress()];
  const settings = join(folder, "LocalSettings.php");
  const env = { MW_CONFIG_FILE: settings };
  const maintain = (script: string, args: string[], input = "") =>
    execFileSync("php", [join(code, "maintenance", script), ...args], { env: { ...process.env, ...env }, input });

  const place = ["--dbtype=sqlite", `--dbpath=${folder}`, `--confpath=${folder}`, `--server=http://${address}`];
  maintain("install.php", [...place, "--scriptpath=", `--pass=${crypto.randomUUID()}`, "Samplepedia", "Editor"]);
  appendFileSync(settings, "\nwfLoadExtension( 'TextExtracts' );\n$wgCacheDirectory = __DIR__ . '/cache';\n");
  for (const [title, wikitext] of Object.entries(articles)) maintain("edit.php", [title], wikitext);
  const php = ["php", "-d", "opcache.enable_cli=1", "-S", address, "-t", code];
  return start(address, "/api.php?action=query&format=json", php, env);
}
