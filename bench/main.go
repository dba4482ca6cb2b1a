// Bench sets dejabug beside Pagefind, MiniSearch, Lunr and grep, and prints a
// markdown table. Run it with "make bench"; docs/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

type options struct {
	content, seedLog, keep, dejabug, rows string
	pages, logSize, runs                  int
	limit                                 time.Duration
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == launchArgument {
		os.Exit(launch(os.Args[2:]))
	}
	var o options
	flag.StringVar(&o.content, "content", "content", "the `folder` of markdown to grow")
	flag.StringVar(&o.seedLog, "log", "", "grow the logs from this `file`, instead of generating them")
	flag.StringVar(&o.keep, "keep", "", "keep the pages, sites and logs in this `folder`")
	flag.StringVar(&o.dejabug, "dejabug", "bin/dejabug", "the `command` to measure")
	flag.StringVar(&o.rows, "rows", strings.Join(groupNames(), ","), "the `rows` to measure")
	flag.IntVar(&o.pages, "pages", 1000, "the `number` of pages; the scale rows also use ten times as many")
	flag.IntVar(&o.logSize, "log-size", 1_000_000, "the smallest log's size in `bytes`; the others are 10 and 100 times it")
	flag.IntVar(&o.runs, "runs", 5, "the `number` of runs for each median; three times as many for first visits, and five for short queries")
	flag.DurationVar(&o.limit, "limit", 20*time.Second, "a peer's `time` for one search, and after which repeats stop")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o)
	stop()
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(ctx context.Context, o options) error {
	wanted := strings.Split(o.rows, ",")
	for _, name := range wanted {
		if !slices.Contains(groupNames(), name) {
			return fmt.Errorf("there are no rows %q; choose from %s", name, strings.Join(groupNames(), ", "))
		}
	}
	if flag.NArg() > 0 || o.pages < 2 || o.logSize < 1 || o.runs < 1 || o.limit <= 0 {
		return errors.New("give only flags, with at least 2 pages and other numbers above 0; see -help")
	}
	b, err := newBench(ctx, o)
	if err != nil {
		return err
	}
	defer b.close()

	var rows []row
	var failures []error
	for _, group := range groups {
		if !slices.Contains(wanted, group.name) || ctx.Err() != nil {
			continue
		}
		measured, err := group.measure(b)
		if err != nil {
			failures = append(failures, fmt.Errorf("the %s rows: %w", group.name, err))
		}
		rows = append(rows, measured...)
	}
	if len(rows) > 0 {
		fmt.Printf("%s\n%s\n", table(rows), b.conditions())
	}
	return errors.Join(append(failures, ctx.Err())...)
}
