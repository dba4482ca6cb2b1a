package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	megabyte = 1e6

	met    = "met"
	missed = "**missed**"

	noTarget = "none"
)

type row struct{ work, ours, against, ratio, target, result string }

// rival is what one of dejabug's times is held against.
type rival struct {
	name string
	timing
}

// timeRow holds a time against the fastest rival's. A wrong answer meets no target.
func timeRow(work string, ours timing, target float64, rivals ...rival) row {
	var cells []string
	for _, r := range rivals {
		cells = append(cells, strings.TrimSuffix(r.name, withoutNumbers)+" "+r.describe())
	}
	fastest := slices.MinFunc(rivals, func(a, b rival) int { return cmp.Compare(a.time, b.time) })
	ratio := float64(ours.time) / float64(fastest.time)
	r := row{work, ours.describe(), strings.Join(cells, ", "), times(ratio), fmt.Sprintf("≤ %g×", target), judge(ratio <= target && !ours.missed)}
	if fastest.over {
		r.ratio = "under " + r.ratio
	}
	return r
}

func sizeRow(work string, size int64, limit float64) row {
	return row{work: work, ours: megabytes(float64(size)), target: "≤ " + megabytes(limit), result: judge(float64(size) <= limit)}
}

func judge(good bool) string {
	if good {
		return met
	}
	return missed
}

func (t timing) describe() string {
	text := duration(t.time)
	if t.over {
		text = "over " + text
	}
	if t.shown > 0 {
		text += " (shown: " + duration(t.shown) + ")"
	}
	if t.missed {
		text += " †"
	}
	return text
}

func duration(d time.Duration) string {
	if d < time.Second {
		return rounded(d.Seconds()*1000) + " ms"
	}
	return rounded(d.Seconds()) + " s"
}

func megabytes(size float64) string { return rounded(size/megabyte) + " MB" }

func times(ratio float64) string { return fmt.Sprintf("%.2f×", ratio) }

// rounded keeps three significant digits, with no exponent.
func rounded(value float64) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func table(rows []row) string {
	text := "| Work | dejabug | Against | Ratio | Target | Result |\n|---|---|---|---|---|---|\n"
	for _, r := range rows {
		text += "| " + strings.Join([]string{r.work, r.ours, r.against, r.ratio, r.target, r.result}, " | ") + " |\n"
	}
	if strings.Contains(text, "†") {
		text += "\n† Did not find the log's write-up: dejabug as known, a peer among its first five.\n"
	}
	return text
}
