package logtext

import (
	"math/bits"
	"slices"
	"strings"
)

// Prose is plain text and its words.
type Prose struct {
	text   string
	tokens []Token
}

// ReadProse tokenizes plain text.
func ReadProse(text string) Prose {
	tokens := ReadWords(text)
	return Prose{text, slices.DeleteFunc(tokens, func(token Token) bool { return token.Flags&Soft != 0 })}
}

// Words lists the words of plain text, in lower case.
func Words(text string) []string {
	prose := ReadProse(text)
	words := make([]string, len(prose.tokens))
	for i, token := range prose.tokens {
		words[i] = prose.word(token)
	}
	return words
}

func (p Prose) word(token Token) string { return strings.ToLower(p.text[token.Start:token.End]) }

// EachDistinct visits each word once, in lower case, with how often it occurs.
func (p Prose) EachDistinct(visit func(word string, count int)) {
	type slot struct{ token, count int32 }
	size := bits.Len(uint(len(p.tokens))) + 1
	slots := make([]slot, 1<<size)
	for i, token := range p.tokens {
		at := Spread(token.Hash) >> (32 - size)
		for slots[at].count > 0 && !sameWord(p.tokens[slots[at].token], token) {
			at = (at + 1) & (1<<size - 1)
		}
		slots[at] = slot{int32(i), slots[at].count + 1}
	}
	for _, s := range slots {
		if s.count > 0 {
			visit(p.word(p.tokens[s.token]), int(s.count))
		}
	}
}

// Has reports whether the text has all the words of another, in a row.
func (p Prose) Has(other Prose) bool {
	for at := 0; len(other.tokens) > 0 && at+len(other.tokens) <= len(p.tokens); at++ {
		if p.tokens[at].Hash == other.tokens[0].Hash && slices.EqualFunc(p.tokens[at:at+len(other.tokens)], other.tokens, sameWord) {
			return true
		}
	}
	return false
}

func sameWord(a, b Token) bool { return a.Hash == b.Hash && a.Size == b.Size }
