package match

import (
	"github.com/dejabug/dejabug/internal/logtext"
	"github.com/dejabug/dejabug/internal/pattern"
)

// memo remembers some of the comparisons that came to nothing. Logs repeat
// themselves, and those are most of the work. The zero key is never held.
type memo struct {
	keys *[1 << memoBits]uint64
}

const memoBits = 14

func (m *memo) has(key uint64) bool {
	return key != 0 && m.keys != nil && m.keys[key>>(64-memoBits)] == key
}

func (m *memo) add(key uint64) {
	if key == 0 {
		return
	}
	if m.keys == nil {
		m.keys = new([1 << memoBits]uint64)
	}
	m.keys[key>>(64-memoBits)] = key
}

func mix(key, part uint64) uint64 {
	key = (key ^ part) * 0x9E3779B97F4A7C15
	return key ^ key>>29
}

// comparisonKey is equal for comparisons of one line with rows that read alike,
// in one session. The only numbers that matter are those that the line has.
func (e *examiner) comparisonKey(line, pivot, row int) uint64 {
	if e.short {
		return 0
	}
	key := e.shapeOf(row)
	if p := e.matcher.index.Lines[line].Pattern(); p.Numeric() {
		key = mix(key, e.numbersOf(row, p))
	}
	offset := pivot - int(e.block.Rows[row].First)
	return mix(mix(mix(e.session, key), uint64(line)), uint64(offset)<<8|uint64(e.block.Rows[row].Level))
}

func (e *examiner) shapeOf(row int) uint64 {
	if e.notes[row].shape == 0 {
		e.notes[row].shape = e.block.ShapeKey(row)
	}
	return e.notes[row].shape
}

// numbersOf hashes a row's tokens that a pattern has. A long row, which is compared
// too often for that, has one hash of all its tokens.
func (e *examiner) numbersOf(row int, p *pattern.Pattern) (key uint64) {
	const longRow = 80
	tokens, note := e.block.RowTokens(row), &e.notes[row]
	if note.words != 0 {
		return note.words
	}
	for i, token := range tokens {
		if len(tokens) > longRow || p.Holds(token.Hash) || i > 0 && p.Holds(logtext.Join(tokens[i-1].Hash, token)) {
			key = mix(key, uint64(i)<<32|uint64(token.Hash))
		}
	}
	if len(tokens) > longRow {
		note.words = key
	}
	return key
}
