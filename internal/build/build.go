// Package build makes a whole site from loaded content: the engine, the index
// and the pages, side by side.
package build

import (
	"errors"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/dejabug/dejabug/internal/assets"
	"github.com/dejabug/dejabug/internal/engine"
	"github.com/dejabug/dejabug/internal/index"
	"github.com/dejabug/dejabug/internal/infer"
	"github.com/dejabug/dejabug/internal/issue"
	"github.com/dejabug/dejabug/internal/render"
	"github.com/dejabug/dejabug/internal/writeup"
)

// Builder builds sites, one after another, with one engine.
type Builder struct {
	baseURL string
	code    func() (render.Search, error)
}

// New returns a Builder for a site's public address, which may be "". If the
// engine has to be compiled first, the Builder calls compiling.
func New(baseURL string, compiling func()) (*Builder, error) {
	baseURL, err := render.ParseBaseURL(baseURL)
	if err != nil {
		return nil, err
	}
	return &Builder{baseURL: baseURL, code: sync.OnceValues(func() (render.Search, error) {
		loaded, err := engine.Load(compiling)
		if err != nil {
			return render.Search{}, err
		}
		script, err := assets.SearchScript(loaded.Glue)
		return render.Search{Engine: loaded.Gzip, Script: script}, err
	})}, nil
}

// Check returns the error that would fail a build of any content.
func (b *Builder) Check() error {
	_, err := b.code()
	return err
}

// Site renders content, and uses up its syntax trees.
func (b *Builder) Site(content *writeup.Collection) (*render.Site, error) {
	catalog := content.Catalog()
	code := start(b.code)
	signatures := infer.Signatures(catalog.Writeups)
	search := start(func() (render.Search, error) { return searchOf(catalog, signatures, code) })
	return render.Render(render.Input{
		Content: content, Signatures: signatures, BaseURL: b.baseURL, Search: search,
		ReleaseTree: releaseTree,
	})
}

// releaseTree frees what takes most of a large collection's memory.
func releaseTree(doc *writeup.Doc) {
	doc.Source, doc.Root, doc.TitleHeading, doc.WorkaroundNodes, doc.FixNodes = nil, nil, nil, nil, nil
}

func searchOf(catalog issue.Catalog, signatures [][]issue.Signature, code func() (render.Search, error)) (render.Search, error) {
	raw := index.BuildWith(catalog, signatures)
	compressed, compressErr := render.Compress(gzip.BestCompression, raw)
	samples, samplesErr := chooseSamples(raw, catalog.Writeups, signatures)
	search, codeErr := code()
	search.Index, search.Samples = compressed, samples
	return search, errors.Join(compressErr, samplesErr, codeErr)
}

// start begins work at once, and returns a function that waits for its result.
func start[T any](work func() (T, error)) func() (T, error) {
	wait := sync.OnceValues(work)
	go func() { _, _ = wait() }()
	return wait
}
