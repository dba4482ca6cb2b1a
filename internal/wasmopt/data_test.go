package wasmopt

import (
	"errors"
	"testing"
)

const (
	wasmHeader   = "\x00asm\x01\x00\x00\x00"
	otherSection = "\x05\x03\x01\x00\x01"
	// "cd" at address 5, then "a" at address 1.
	twoSegments = wasmHeader + otherSection + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x02cd" + "\x00\x41\x01\x0b\x01a"
)

func TestMergedSegmentFillsMemoryAsTheOthersDid(t *testing.T) {
	const want = wasmHeader + otherSection + "\x0b\x0d\x01" + "\x00\x41\x00\x0b\x07" + "\x00a\x00\x00\x00cd"
	if got, err := Optimize([]byte(twoSegments)); err != nil || string(got) != want {
		t.Errorf("got %q (error %v), want %q", got, err, want)
	}
}

func TestModuleOfAnotherFormIsRefused(t *testing.T) {
	for name, module := range map[string]string{
		"truncated":       twoSegments[:len(twoSegments)-1],
		"passive segment": wasmHeader + "\x0b\x04\x01\x01\x01a",
	} {
		if _, err := Optimize([]byte(module)); !errors.Is(err, errNotGoWasm) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
