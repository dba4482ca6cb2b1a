package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"path/filepath"
	"time"
)

// The engines. Each has a driver of its name in browser/.
const (
	dejabug    = "dejabug"
	lunr       = "Lunr"
	miniSearch = "MiniSearch"
	pagefind   = "Pagefind"
)

// withoutNumbers follows a peer's name when it is to skip numbers and ids.
const withoutNumbers = " without numbers"

const (
	// shortRepeats multiplies the runs of a search that takes milliseconds.
	shortRepeats = 5
	// coldRepeats multiplies those of first visits, which vary the most.
	coldRepeats = 3
	// betweenTurns lets the browser before finish drawing and collecting garbage.
	betweenTurns = 50 * time.Millisecond
)

type server struct {
	*host
	url string
}

// home prepares what an engine needs, and returns its page's address and host.
func (b *bench) home(engine string, pages int) (string, *host, error) {
	_, err := b.corpus(pages)
	folder := "peers"
	switch engine {
	case dejabug:
		folder = "site"
		_, err = b.site(pages)
	case pagefind:
		err = b.pagefindIndex()
	}
	if err != nil {
		return "", nil, err
	}
	s, err := once(b, "serving on loopback", func() (server, error) {
		files := newHost(b.dir)
		listener := httptest.NewServer(files)
		b.closers = append(b.closers, listener.Close)
		return server{files, listener.URL}, nil
	})
	return fmt.Sprintf("%s/pages-%d/%s/", s.url, pages, folder), s.host, err
}

// search is an engine, with so many pages, and what it is given.
type search struct {
	engine string
	pages  int
	in     input
}

// timeSearches loads each engine in a browser of its own, and has them search in turn.
func (b *bench) timeSearches(searches ...search) ([]timing, error) {
	var turns []measurement
	for _, s := range searches {
		log.Printf("%s: searching %d pages for %s", s.engine, s.pages, s.in.label)
		t, err := b.openTab(s.engine, "")
		if err != nil {
			return nil, err
		}
		defer t.close()
		turn, err := b.prepare(t, s)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.engine, err)
		}
		turns = append(turns, turn)
	}
	runs := b.runs
	if searches[0].in.short {
		runs *= shortRepeats
	}
	return mediansInTurn(runs, b.limit, turns...)
}

func (b *bench) prepare(t tab, s search) (measurement, error) {
	address, _, err := b.home(s.engine, s.pages)
	if err != nil {
		return nil, err
	}
	file, err := b.file(s.in)
	if err != nil {
		return nil, err
	}
	limit := b.limit
	if s.engine == dejabug {
		limit = patience
	}
	return func() (timing, error) {
		time.Sleep(betweenTurns)
		a, err := evaluate[answer](t, limit, fmt.Sprintf("bench.search(%q)", "/logs/"+filepath.Base(file)))
		if errors.Is(err, context.DeadlineExceeded) && s.engine != dejabug {
			t.close() // It would go on searching.
			return timing{time: limit, over: true}, nil
		}
		return a.timing(), err
	}, t.warmUp(s.engine, address)
}

func (t tab) warmUp(engine, address string) error {
	if err := t.visit(address); err != nil {
		return err
	}
	_, err := evaluate[bool](t, patience, fmt.Sprintf("bench.warmUp(%q)", errorLine))
	if err == nil && engine == dejabug {
		err = t.awaitOfflineCopy()
	}
	time.Sleep(settling)
	return err
}

// firstVisit is a new browser's visit, in which the error is entered at once.
type firstVisit struct {
	timing
	// first and second are the downloads before the answer. Only dejabug is visited twice.
	first, second traffic
}

// visit makes a first visit, and if again is set, a second.
func (b *bench) visit(engine string, pages int, again bool) (v firstVisit, err error) {
	address, files, err := b.home(engine, pages)
	if err != nil {
		return v, err
	}
	t, err := b.openTab(engine, fmt.Sprintf("if (location.href === %q) window.firstAnswer = bench.first(%q);", address, errorLine))
	if err != nil {
		return v, err
	}
	defer t.close()
	ask := func() (timing, traffic, error) {
		files.takeTraffic()
		if err := t.visit(address); err != nil {
			return timing{}, nil, err
		}
		a, err := evaluate[answer](t, patience, "firstAnswer")
		return a.timing(), files.takeTraffic(), err
	}
	if v.timing, v.first, err = ask(); err != nil || !again {
		return v, err
	}
	if err := errors.Join(t.awaitOfflineCopy(), t.visit("about:blank")); err != nil {
		return v, err
	}
	_, v.second, err = ask()
	return v, err
}

func (b *bench) downloads(engine string, pages int) (firstVisit, error) {
	return once(b, fmt.Sprintf("%s: counting downloads at %d pages", engine, pages), func() (firstVisit, error) {
		return b.visit(engine, pages, engine == dejabug)
	})
}

// cold times first visits in turn.
func (b *bench) cold(runs int, searches ...search) ([]timing, error) {
	var visits []measurement
	for _, s := range searches {
		// This visit also has the host compress its files, which is no engine's time.
		if _, err := b.downloads(s.engine, s.pages); err != nil {
			return nil, err
		}
		log.Printf("%s: timing first visits at %d pages", s.engine, s.pages)
		visits = append(visits, func() (timing, error) {
			v, err := b.visit(s.engine, s.pages, false)
			return v.timing, err
		})
	}
	return mediansInTurn(runs, b.limit, visits...)
}
