package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/dejabug/dejabug/internal/match"
)

const (
	grepWords = "error|failed|fatal|denied|timeout"

	launchArgument = "-launch"
)

// launched is what launch reports of a command.
type launched struct {
	Time   time.Duration
	Memory int64
	Status int
	Output []byte
}

// launch runs a command and prints its measurements. It is a process of its own
// because a child's peak memory starts at its parent's, and the benchmark's is large.
func launch(command []string) int {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	start := time.Now()
	output, err := cmd.Output() // A pipe: grep stops at the first match when it writes to /dev/null.
	if cmd.ProcessState != nil {
		err = json.NewEncoder(os.Stdout).Encode(launched{time.Since(start), peakMemory(cmd.ProcessState), cmd.ProcessState.ExitCode(), output})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func peakMemory(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10 // Other systems count kibibytes.
}

// execute measures a command that must exit with a status up to worstStatus.
func (b *bench) execute(worstStatus int, command ...string) (timing, []byte, error) {
	self, err := os.Executable()
	if err != nil {
		return timing{}, nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(b.ctx, self, append([]string{launchArgument}, command...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "LC_ALL=C"), &stderr // The locale in which grep is fastest.
	var run launched
	report, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(report, &run)
	}
	if err == nil && (run.Status < 0 || run.Status > worstStatus) {
		err = fmt.Errorf("exit status %d", run.Status)
	}
	if err != nil {
		return timing{}, nil, fmt.Errorf("%s: %w\n%.2000s", command[0], err, &stderr)
	}
	return timing{time: run.Time, memory: run.Memory}, run.Output, nil
}

// timeWriting measures a command that writes the folder out, from nothing each time.
func (b *bench) timeWriting(out string, command ...string) (timing, error) {
	return median(b.runs, b.limit, func() (timing, error) {
		if err := os.RemoveAll(out); err != nil {
			return timing{}, err
		}
		t, _, err := b.execute(0, command...)
		return t, err
	})
}

// built is a corpus with its site or its Pagefind index, and the time that took.
type built struct {
	corpus
	timing
}

func (b *bench) buildSite(pages int) (built, error) {
	c, err := b.corpus(pages)
	if err != nil {
		return built{}, err
	}
	return once(b, fmt.Sprintf("dejabug: building %d pages", pages), func() (built, error) {
		t, err := b.timeWriting(c.site(), b.dejabug, "build", c.content(), "--out", c.site())
		return built{c, t}, err
	})
}

func (b *bench) buildPagefind() (built, error) {
	site, err := b.buildSite(b.pages)
	if err != nil {
		return built{}, err
	}
	return once(b, fmt.Sprintf("Pagefind: indexing %d pages", b.pages), func() (built, error) {
		// The program itself: its npm wrapper would add the start of Node.js.
		programs, _ := filepath.Glob("bench/node_modules/@pagefind/*/bin/pagefind_extended")
		if len(programs) == 0 {
			return built{}, errors.New(`it is not installed: use "make bench"`)
		}
		out := filepath.Join(site.peers(), "pagefind")
		t, err := b.timeWriting(out, programs[0], "--site", site.site(), "--glob", "issues/**/*.html",
			"--root-selector", "article", "--output-path", out)
		return built{site.corpus, t}, err
	})
}

// scan times dejabug and grep on a log, in turn.
func (b *bench) scan(in input) (ours, grep timing, err error) {
	site, err := b.buildSite(b.pages)
	if err != nil {
		return ours, grep, err
	}
	file, err := b.file(in)
	if err != nil {
		return ours, grep, err
	}
	both, err := once(b, "dejabug and grep: scanning "+in.label, func() ([]timing, error) {
		return mediansInTurn(b.runs, func() (timing, error) { return b.match(site.site(), file) }, func() (timing, error) {
			t, _, err := b.execute(0, "grep", "-ciE", grepWords, file)
			return t, err
		})
	})
	if err != nil {
		return ours, grep, err
	}
	return both[0], both[1], nil
}

func (b *bench) match(site, file string) (timing, error) {
	t, output, err := b.execute(1, b.dejabug, "match", "--json", "--kb", site, file)
	if err != nil {
		return t, err
	}
	var result match.Result
	err = json.Unmarshal(output, &result)
	t.missed = !slices.ContainsFunc(result.Matches, func(m match.Match) bool {
		return m.ID == plantedID && m.Confidence == match.Known
	})
	return t, err
}
