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
	for ; at <= len(text)-16; at += 16 {
		next := (*[16]byte)(text[at : at+16])
		low, high := firstZero(binary.LittleEndian.Uint64(next[:])^wanted), firstZero(binary.LittleEndian.Uint64(next[8:])^wanted)
		if low|high != 0 {
			before := bits.TrailingZeros64(low)
			return at + (before+before/64*bits.TrailingZeros64(high))/8
		}
	}
	for ; at < len(text); at++ {
		if text[at] == c {
			return at
		}
	}
	return -1
}

// firstZero sets the high bit of the first byte that is 0, and of none before it.
func firstZero(eight uint64) uint64 { return (eight - each) &^ eight & highBits }

// isPlainASCII reports whether text needs no decoding, having no NUL or CR either.
func isPlainASCII(text []byte) bool {
	var faults uint64
	check := func(eight uint64) { faults |= eight | (eight - each) | (eight ^ '\r'*each - each) }
	for ; len(text) >= 32 && faults&highBits == 0; text = text[32:] {
		check(binary.LittleEndian.Uint64(text))
		check(binary.LittleEndian.Uint64(text[8:]))
		check(binary.LittleEndian.Uint64(text[16:]))
		check(binary.LittleEndian.Uint64(text[24:]))
	}
	for at := 0; at < len(text) && faults&highBits == 0; at++ {
		check(uint64(text[at]) * each)
	}
	return faults&highBits == 0
}
