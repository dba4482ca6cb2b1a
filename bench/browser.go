package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/evanw/esbuild/pkg/api"
)

const (
	// patience ends a step that hangs, where no peer's limit applies.
	patience = 3 * time.Minute
	// settling lets a browser finish its background work before it is timed.
	settling = time.Second
)

// tab is a Chromium of its own, with a new profile.
type tab struct {
	ctx   context.Context
	close func()
}

// answer is Answer in browser/engine.ts.
type answer struct {
	IDs               []string `json:"ids"`
	Milliseconds      float64  `json:"milliseconds"`
	ShownMilliseconds float64  `json:"shownMilliseconds"`
	Memory            int64    `json:"memory"`
}

func (a answer) timing() timing {
	return timing{
		time:   time.Duration(a.Milliseconds * float64(time.Millisecond)),
		shown:  time.Duration(a.ShownMilliseconds * float64(time.Millisecond)),
		missed: !slices.Contains(a.IDs, plantedID),
		memory: a.Memory,
	}
}

// openTab starts a browser in which every page first runs an engine's driver, then script.
func (b *bench) openTab(engine, script string) (tab, error) {
	engine, dropsNumbers := strings.CutSuffix(engine, withoutNumbers)
	if dropsNumbers {
		script += "window.dropsNumbers = true;"
	}
	driver, err := bundle("bench/browser/" + strings.ToLower(engine) + ".ts")
	if err != nil {
		return tab{}, err
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(b.ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(os.Getenv("DEJABUG_CHROMIUM")),
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses its sandbox to root.
	)...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	t := tab{ctx, sync.OnceFunc(func() { stopBrowser(); stopAllocator() })}
	version, err := chromedp.Call(ctx, browser.GetVersion, struct{}{})
	if err == nil {
		b.browserVersion = version.Product
		_, err = chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument,
			cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: driver + script})
	}
	if err != nil {
		t.close()
		return tab{}, fmt.Errorf("starting Chromium: %w", err)
	}
	time.Sleep(settling)
	return t, nil
}

func bundle(entry string) (string, error) {
	result := api.Build(api.BuildOptions{EntryPoints: []string{entry}, Bundle: true, Format: api.FormatIIFE})
	if len(result.Errors) > 0 {
		return "", errors.New(entry + ": " + result.Errors[0].Text)
	}
	return string(result.OutputFiles[0].Contents), nil
}

func (t tab) visit(address string) error {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	return chromedp.Do(ctx, chromedp.Navigate(address))
}

func evaluate[T any](t tab, limit time.Duration, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(t.ctx, limit)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// awaitOfflineCopy waits until dejabug has stored its site, which it does in the background.
func (t tab) awaitOfflineCopy() error {
	_, err := evaluate[bool](t, patience, "navigator.serviceWorker.ready.then(() => true)")
	return err
}
