package wasmopt

// Go computes with 64 bits, and narrows each address and condition to the 32
// that WebAssembly takes. A browser's quick first compiler keeps every such step.

// acceptShorter takes a run of instructions for which there is a shorter one.
func acceptShorter(r *reader) (shorter []byte, ok bool) {
	switch {
	case r.accept(opExtend, opI64Eqz):
		return []byte{opI32Eqz}, true
	case r.accept(opExtend, opWrap):
		return nil, true
	}
	ahead := *r
	offset, ok := acceptStackAddress(&ahead)
	if !ok {
		return nil, false
	}
	*r = ahead
	shorter = []byte{opLocalGet, localStack}
	// The offset can move into a load, or a store of a plain value.
	value := acceptPlainValue(&ahead)
	if len(ahead.data) > 0 {
		op := ahead.take(1)[0]
		if isLoad(op) && value == nil || opFirstStore <= op && op <= opLastStore && value != nil {
			shorter = appendNumber(append(append(shorter, value...), op), ahead.number())
			shorter = appendNumber(shorter, ahead.number()+offset)
			*r = ahead
			return shorter, true
		}
	}
	return append(appendSigned(append(shorter, opI32Const), offset), opI32Add), true
}

func isLoad(op byte) bool { return opFirstLoad <= op && op < opFirstStore }

// acceptStackAddress takes the stack pointer plus an offset that is not negative.
func acceptStackAddress(r *reader) (offset int, ok bool) {
	if !r.accept(opLocalGet, localStack, opExtend, opI64Const) {
		return 0, false
	}
	const signBit = 0x40
	written := r.data
	offset = r.number()
	return offset, r.err == nil && written[len(written)-len(r.data)-1]&signBit == 0 && r.accept(opI64Add, opWrap)
}

// acceptPlainValue takes a constant, a local, or a load from the stack.
func acceptPlainValue(r *reader) []byte {
	switch {
	case len(r.data) < 3 || r.data[0] != opI64Const && r.data[0] != opLocalGet:
		return nil
	case r.data[0] == opI64Const || r.data[1] != localStack:
		return r.instruction()
	case isLoad(r.data[2]):
		start := r.data
		r.instruction()
		r.instruction()
		return start[:len(start)-len(r.data)]
	}
	ahead := *r
	if _, ok := acceptStackAddress(&ahead); ok && len(ahead.data) > 0 && isLoad(ahead.data[0]) {
		load, _ := acceptShorter(r)
		return load
	}
	return nil
}
