package main

import (
	"cmp"
	"slices"
	"time"
)

// timing is one run of one program.
type timing struct {
	time time.Duration
	// shown is the time until dejabug's results are in the page.
	shown time.Duration
	// over marks a run that was stopped: the true time is longer.
	over bool
	// missed marks a search that did not find the planted page.
	missed bool
	// memory is the most bytes in use, where that is measured.
	memory int64
}

// measurement takes one run.
type measurement func() (timing, error)

// mediansInTurn alternates measurements, so that a machine's slow spell falls on all
// alike. One ends early when it is over its limit, or its runs have taken the budget.
// A result has the highest memory of its runs, and misses if any did.
func mediansInTurn(runs int, budget time.Duration, measurements ...measurement) (medians []timing, err error) {
	all, spent := make([][]timing, len(measurements)), make([]time.Duration, len(measurements))
	for range runs {
		for i, measure := range measurements {
			if spent[i] >= budget {
				continue
			}
			t, err := measure()
			if err != nil {
				return nil, err
			}
			if all[i], spent[i] = append(all[i], t), spent[i]+t.time; t.over {
				all[i], spent[i] = []timing{t}, budget
			}
		}
	}
	for _, timings := range all {
		medians = append(medians, middleOf(timings))
	}
	return medians, nil
}

func middleOf(all []timing) timing {
	slices.SortFunc(all, func(a, b timing) int { return cmp.Compare(a.time, b.time) })
	middle := all[(len(all)-1)/2]
	for _, t := range all {
		middle.memory, middle.missed = max(middle.memory, t.memory), middle.missed || t.missed
	}
	return middle
}
