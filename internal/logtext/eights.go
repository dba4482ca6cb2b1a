package logtext

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
)

// These take eight bytes at a time, as one number with the first byte lowest.
const each, highBits = 0x0101010101010101, 0x8080808080808080

// zeroDigits turns each digit into "0".
func zeroDigits(eight uint64) uint64 {
	offsets := eight ^ '0'*each
	digits := ^(offsets&^highBits + (0x80-10)*each | offsets) & highBits
	return eight &^ (digits >> 7 * 0x0f)
}

// hasEight compares the start of text with a form in which 0 is any digit.
func hasEight(text []byte, form string) bool {
	return zeroDigits(binary.LittleEndian.Uint64(text)) == binary.LittleEndian.Uint64([]byte(form))
}

// indexByte is bytes.IndexByte, which in WebAssembly takes only four at a time.
func indexByte(text []byte, c byte) int {
	if runtime.GOARCH != "wasm" {
		return bytes.IndexByte(text, c)
	}
	return indexByEights(text, c)
}

func indexByEights(text []byte, c byte) int {
	at, wanted := 0, uint64(c)*each
	for ; at <= len(text)-8; at += 8 {
		other := binary.LittleEndian.Uint64(text[at:at+8]) ^ wanted
		if found := (other - each) &^ other & highBits; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for ; at < len(text); at++ {
		if text[at] == c {
			return at
		}
	}
	return -1
}

// isPlainASCII reports whether text needs no decoding, having no NUL or CR either.
func isPlainASCII(text []byte) bool {
	var faults uint64
	check := func(eight uint64) { faults |= eight | (eight - each) | (eight ^ '\r'*each - each) }
	at := 0
	for ; at <= len(text)-8 && faults&highBits == 0; at += 8 {
		check(binary.LittleEndian.Uint64(text[at : at+8]))
	}
	for ; at < len(text) && faults&highBits == 0; at++ {
		check(uint64(text[at]) * each)
	}
	return faults&highBits == 0
}
