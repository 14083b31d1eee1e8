// wasm-bindgen writes the module itself.
export default function init(): Promise<unknown>;
