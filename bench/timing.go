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

// median repeats a measurement, and stops early once the runs have taken the
// budget. The result has the highest memory, and misses if any run did.
func median(runs int, budget time.Duration, measure func() (timing, error)) (timing, error) {
	var all []timing
	for total := time.Duration(0); len(all) < runs && total < budget; {
		t, err := measure()
		if err != nil || t.over {
			return t, err
		}
		all, total = append(all, t), total+t.time
	}
	return middleOf(all), nil
}

// mediansInTurn alternates measurements, so that a machine's slow spell falls on all alike.
func mediansInTurn(runs int, measures ...func() (timing, error)) (medians []timing, err error) {
	all := make([][]timing, len(measures))
	for range runs {
		for i, measure := range measures {
			t, err := measure()
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], t)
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
