fn main() {
    sourcebound_runtime::serve();
}
