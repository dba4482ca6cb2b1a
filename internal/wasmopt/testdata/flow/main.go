// Flow takes every way into and around a function that Go has, and prints what came of each.
package main

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

func main() {
	fmt.Println("goroutines", switchInsideLoops())
	fmt.Println("stack", growStackInsideLoop(3000))
	fmt.Println("recover", recoverInsideLoop())
	fmt.Println("goto", enterLoopTwoWays(false), enterLoopTwoWays(true))
	fmt.Println("collector", collectInsideLoop())
	fmt.Println("library", useLibrary())
}

func switchInsideLoops() (sum int) {
	numbers := make(chan int)
	var senders sync.WaitGroup
	for sender := range 3 {
		senders.Go(func() {
			for i := range 20 {
				for j := range i {
					if (i+j)%3 == 0 {
						numbers <- sender + i*j
					} else if j == 11 {
						break
					}
					runtime.Gosched()
				}
			}
		})
	}
	go func() { senders.Wait(); close(numbers) }()
	for number := range numbers {
		sum += number
	}
	return sum
}

func growStackInsideLoop(depth int) (sum int) {
	var frame [32]int
	for i := range frame {
		if frame[i] = depth + i; i == depth%len(frame) && depth > 0 {
			sum = growStackInsideLoop(depth - 1)
		}
		sum += frame[i]
	}
	return sum
}

func recoverInsideLoop() (faults []string) {
	for fault := range 4 {
		faults = append(faults, deferOnce(fault), deferInLoop(fault))
	}
	return faults
}

func deferOnce(fault int) (outcome string) {
	defer func() { outcome += fmt.Sprint(recover() != nil) }()
	for range 3 {
		outcome += "."
		commit(fault)
	}
	return outcome
}

func deferInLoop(fault int) (outcome string) {
	for i := range 3 {
		defer func() { outcome += fmt.Sprint(i, recover() != nil) }()
		if i == 1 {
			commit(fault)
		}
	}
	return outcome
}

var nothing *int

func commit(fault int) {
	switch fault {
	case 1:
		panic("on purpose")
	case 2:
		*nothing = 1
	case 3:
		_ = make([]int, fault)[fault]
	}
}

func enterLoopTwoWays(late bool) (trail string) {
	if late {
		goto second
	}
first:
	trail += "a"
	runtime.Gosched()
second:
	if trail += "b"; len(trail) < 9 {
		goto first
	}
	return trail
}

func collectInsideLoop() (size int) {
	kept := map[int][]byte{}
	for i := range 2000 {
		if kept[i%50] = make([]byte, i); i%500 == 0 {
			runtime.GC()
		}
	}
	for _, data := range kept {
		size += len(data)
	}
	return size
}

func useLibrary() []string {
	words := regexp.MustCompile(`(?i)\b[a-m]\w+`).FindAllString(strings.Repeat("Failed to pull image: manifest unknown, 1.5e3. ", 40), -1)
	slices.Sort(words)
	return slices.Compact(words)
}
