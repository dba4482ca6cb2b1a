package main

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"strings"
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

// shortRepeats multiplies the runs of a search that takes milliseconds.
const shortRepeats = 5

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
		_, err = b.buildSite(pages)
	case pagefind:
		_, err = b.buildPagefind()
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

// search measures a loaded engine on an input.
func (b *bench) search(engine string, pages int, in input) (timing, error) {
	address, _, err := b.home(engine, pages)
	if err != nil {
		return timing{}, err
	}
	file, err := b.file(in)
	if err != nil {
		return timing{}, err
	}
	runs, limit := b.runs, b.limit
	if in.short {
		runs *= shortRepeats
	}
	if engine == dejabug {
		limit = patience
	}
	return once(b, fmt.Sprintf("%s: searching %d pages for %s", engine, pages, in.label), func() (timing, error) {
		t, err := b.openTab(engine, "")
		if err != nil {
			return timing{}, err
		}
		defer t.close()
		if err := t.warmUp(engine, address); err != nil {
			return timing{}, err
		}
		return median(runs, b.limit, func() (timing, error) {
			a, err := evaluate[answer](t, limit, fmt.Sprintf("bench.search(%q)", "/logs/"+filepath.Base(file)))
			if errors.Is(err, context.DeadlineExceeded) && engine != dejabug {
				return timing{time: limit, over: true}, nil
			}
			return a.timing(), err
		})
	})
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

// cold times the engines' first visits in turn.
func (b *bench) cold(pages int, engines ...string) ([]timing, error) {
	var visits []func() (timing, error)
	for _, engine := range engines {
		// This visit also has the host compress its files, which is no engine's time.
		if _, err := b.downloads(engine, pages); err != nil {
			return nil, err
		}
		visits = append(visits, func() (timing, error) {
			v, err := b.visit(engine, pages, false)
			return v.timing, err
		})
	}
	return once(b, fmt.Sprintf("%s: timing first visits at %d pages", strings.Join(engines, " and "), pages), func() ([]timing, error) {
		return mediansInTurn(b.runs, visits...)
	})
}
