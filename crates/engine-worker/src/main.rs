fn main() {
    sourcebound_engine_worker::serve();
}
