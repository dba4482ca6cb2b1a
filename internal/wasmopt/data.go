package wasmopt

// oneSegment gives a data section that fills memory from address 0.
//
// Go's linker leaves out every run of zeros, which splits the section into tens
// of thousands of segments. Their addresses compress far worse than the zeros
// would: one segment makes the download 130 KB smaller.
func oneSegment(section []byte) ([]byte, error) {
	const activeInMain = 0
	r := reader{data: section}
	var memory []byte
	for range r.number() {
		r.expect(activeInMain, opI32Const)
		address := r.number() // Signed, but never negative.
		r.expect(opEnd)
		data := r.take(r.number())
		if r.err != nil {
			return nil, r.err
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	const count, start = 1, 0
	return appendSized([]byte{count, activeInMain, opI32Const, start, opEnd}, memory), r.err
}
