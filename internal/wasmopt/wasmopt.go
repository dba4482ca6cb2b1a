// Package wasmopt rewrites the WebAssembly that Go's linker writes, so that it
// is smaller and runs faster. What the program does stays the same.
package wasmopt

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	headerSize  = 8
	codeSection = 10
	dataSection = 11
)

var errNotGoWasm = errors.New("the go command's output is not WebAssembly of the expected form")

// Optimize returns the rewritten module.
func Optimize(module []byte) ([]byte, error) {
	r := reader{data: module}
	optimized := bytes.Clone(r.take(headerSize))
	for len(r.data) > 0 {
		id := r.number()
		section := r.take(r.number())
		var err error
		switch id {
		case codeSection:
			section, err = restructureAll(section)
		case dataSection:
			section, err = oneSegment(section)
		}
		if err != nil {
			return nil, err
		}
		optimized = appendSized(append(optimized, byte(id)), section)
	}
	return optimized, r.err
}

func restructureAll(section []byte) ([]byte, error) {
	r := reader{data: section}
	count := r.number()
	code := appendNumber(nil, count)
	for i := 0; i < count && r.err == nil; i++ {
		body := r.take(r.number())
		// A function of another form, as a later Go may write, is only slower.
		if f, ok := parseFunction(body); ok {
			body = f.write()
		}
		code = appendSized(code, body)
	}
	return code, r.err
}

func appendNumber(data []byte, number int) []byte { return binary.AppendUvarint(data, uint64(number)) }

// appendSigned is for a number that is not negative, where one might be.
func appendSigned(data []byte, number int) []byte {
	for ; number >= 0x40; number >>= 7 {
		data = append(data, byte(number)|0x80)
	}
	return append(data, byte(number))
}

func appendSized(data, content []byte) []byte {
	return append(appendNumber(data, len(content)), content...)
}
