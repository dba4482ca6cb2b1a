package main

import (
	"errors"
	"fmt"
)

// The targets.
const (
	logRatio    = 0.5
	warmRatio   = 1
	coldRatio   = 1
	buildRatio  = 0.5
	grepRatio   = 5
	growthRatio = 12

	engineSize       = 1.7 * megabyte
	indexSizePerPage = 0.6 * megabyte / 1000
	nativeMemory     = 100 * megabyte
	wasmMemory       = 64 * megabyte
)

// groups are the choices of -rows, in the table's order.
var groups = []struct {
	name    string
	measure func(*bench) ([]row, error)
}{
	{"log", func(b *bench) ([]row, error) {
		return b.searchRows("Log of %s, in the browser", logRatio, b.logOf(1), b.logOf(10))
	}},
	{"warm", func(b *bench) ([]row, error) {
		return b.searchRows("%s, warm", warmRatio, b.oneLine(), b.fifteenLines())
	}},
	{"cold", (*bench).coldRows},
	{"download", (*bench).downloadRows},
	{"build", (*bench).buildRows},
	{"native", (*bench).nativeRows},
	{"scale", (*bench).scaleRows},
}

func groupNames() (names []string) {
	for _, group := range groups {
		names = append(names, group.name)
	}
	return names
}

// searchRows takes inputs from the smallest up.
func (b *bench) searchRows(work string, target float64, inputs ...input) (rows []row, err error) {
	peers := []rival{{name: lunr}, {name: miniSearch}, {name: pagefind}}
	skimmers := []rival{{name: lunr + withoutNumbers}, {name: miniSearch + withoutNumbers}}
	for _, in := range inputs {
		ours, err := b.search(dejabug, b.pages, in)
		if err == nil {
			err = errors.Join(b.timeRivals(skimmers, in), b.timeRivals(peers, in))
		}
		if err != nil {
			return rows, err
		}
		aside := timeRow("The same, if peers skip numbers and ids", ours, target, skimmers...)
		aside.target, aside.result = noTarget, ""
		rows = append(rows, timeRow(fmt.Sprintf(work, in.label), ours, target, peers...), aside)
	}
	return rows, nil
}

func (b *bench) timeRivals(rivals []rival, in input) (err error) {
	for i, r := range rivals {
		if r.over {
			continue // It ran out of time on less.
		}
		if rivals[i].timing, err = b.search(r.name, b.pages, in); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) coldRows() ([]row, error) {
	both, err := b.cold(b.pages, dejabug, pagefind)
	if err != nil {
		return nil, err
	}
	return []row{timeRow("First answer, cold", both[0], coldRatio, rival{pagefind, both[1]})}, nil
}

func (b *bench) downloadRows() ([]row, error) {
	ours, err := b.downloads(dejabug, b.pages)
	if err != nil {
		return nil, err
	}
	theirs, err := b.downloads(pagefind, b.pages)
	if err != nil {
		return nil, err
	}
	engine, index := ours.first.of("engine-"), ours.first.of("index-")
	if engine == 0 || index == 0 {
		return nil, fmt.Errorf("found no engine-* and index-* among the downloads: %v", ours.first)
	}
	all, theirAll := ours.first.of(""), theirs.first.of("")
	return []row{
		sizeRow("Download: engine", engine, engineSize),
		sizeRow("Download: index", index, indexSizePerPage*float64(b.pages)),
		sizeRow("Download: engine and index, second visit", ours.second.of("engine-")+ours.second.of("index-"), 0),
		{
			work: "Download: all before the first answer", ours: megabytes(float64(all)),
			against: pagefind + " " + megabytes(float64(theirAll)), ratio: times(float64(all) / float64(theirAll)), target: noTarget,
		},
	}, nil
}

func (b *bench) buildRows() ([]row, error) {
	ours, err := b.buildSite(b.pages)
	if err != nil {
		return nil, err
	}
	theirs, err := b.buildPagefind()
	if err != nil {
		return nil, err
	}
	return []row{timeRow("Whole site build", ours.timing, buildRatio, rival{"Pagefind's indexing", theirs.timing})}, nil
}

func (b *bench) nativeRows() ([]row, error) {
	in := b.logOf(100)
	ours, theirs, err := b.scan(in)
	if err != nil {
		return nil, err
	}
	work := "Native scan of " + in.label
	return []row{timeRow(work, ours, grepRatio, rival{"grep", theirs}), sizeRow(work+": memory", ours.memory, nativeMemory)}, nil
}

func (b *bench) scaleRows() (rows []row, err error) {
	small, large := b.logOf(1), b.logOf(10)
	// Each is measured at a factor of 1 and of 10.
	growths := []struct {
		work    string
		measure func(factor int) (timing, error)
	}{
		{"the pages: build", func(factor int) (timing, error) {
			site, err := b.buildSite(factor * b.pages)
			return site.timing, err
		}},
		{"the pages: first answer", func(factor int) (timing, error) {
			alone, err := b.cold(factor*b.pages, dejabug)
			if err != nil {
				return timing{}, err
			}
			return alone[0], nil
		}},
		{"the pages: 1 line", func(factor int) (timing, error) { return b.search(dejabug, factor*b.pages, b.oneLine()) }},
		{"the pages: log of " + small.label, func(factor int) (timing, error) { return b.search(dejabug, factor*b.pages, small) }},
		{"the log: " + large.label + " in the browser", func(factor int) (timing, error) { return b.search(dejabug, b.pages, b.logOf(factor)) }},
		{"the log: " + b.logOf(100).label + " natively", func(factor int) (timing, error) {
			ours, _, err := b.scan(b.logOf(10 * factor))
			return ours, err
		}},
	}
	for _, growth := range growths {
		before, err := growth.measure(1)
		if err != nil {
			return rows, err
		}
		after, err := growth.measure(10)
		if err != nil {
			return rows, err
		}
		before.shown, after.shown = 0, 0
		rows = append(rows, timeRow("Ten times "+growth.work, after, growthRatio, rival{"a tenth", before}))
	}
	heaviest, err := b.search(dejabug, 10*b.pages, large)
	if err != nil {
		return rows, err
	}
	work := fmt.Sprintf("Wasm memory at %d pages, after a log of %s", 10*b.pages, large.label)
	return append(rows, sizeRow(work, heaviest.memory, wasmMemory)), nil
}
