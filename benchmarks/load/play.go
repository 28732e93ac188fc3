package main

import (
	"encoding/binary"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A table plays one match after another, over connections that it keeps.
type table interface {
	begin(script)
	// move returns once everyone has had every answer. It gives the time at which the last watcher
	// had the update or, with no watcher, the mover had the reply.
	move(m move, last bool) time.Time
}

var moves, matches, updates atomic.Int64

func play(j job, newTable func(job) table) {
	go failWhenStuck()
	var seated sync.WaitGroup
	turns := make([]func() time.Time, j.Tables)
	for number := range turns {
		seated.Go(func() { turns[number] = turnsAt(newTable(j), j, number) })
	}
	seated.Wait()
	if j.Rate > 0 {
		paced(j, turns)
	} else {
		flatOut(j, turns)
	}
}

// turnsAt returns a function that makes the table's next move and, if that ends the match, begins
// the next one.
func turnsAt(t table, j job, number int) func() time.Time {
	var left []move
	begin := func() {
		next := j.Scripts[number%len(j.Scripts)]
		number += j.Tables
		t.begin(next)
		left = next.Moves
	}
	begin()
	return func() time.Time {
		seen := t.move(left[0], len(left) == 1)
		moves.Add(1)
		if left = left[1:]; len(left) == 0 {
			matches.Add(1)
			begin()
		}
		return seen
	}
}

// flatOut has each table move again as soon as it can.
func flatOut(j job, turns []func() time.Time) {
	for _, turn := range turns {
		go func() {
			for {
				turn()
			}
		}()
	}
	time.Sleep(duration(j.Warm))
	start := time.Now()
	say(sample(start))
	for range j.Samples {
		before := moves.Load()
		time.Sleep(duration(j.Seconds / float64(j.Samples)))
		// Figures are divided by the moves, so even the shortest sample must have some.
		for moves.Load() < before+int64(j.Tables) {
			time.Sleep(time.Millisecond)
		}
		say(sample(start))
	}
}

// paced deals out moves on a fixed timetable, and times each from when it was due. So a server
// that stalls is charged for every move that had to wait, and not only for those already sent.
func paced(j job, turns []func() time.Time) {
	warm := int(j.Warm * j.Rate)
	latencies := make([]float64, warm+max(1, int(j.Seconds*j.Rate)))
	gap := duration(1 / j.Rate)
	start := time.Now()
	ticks := metronome(gap)

	var playing sync.WaitGroup
	queues := make([]chan int, len(turns))
	for number, turn := range turns {
		queues[number] = make(chan int, len(latencies)/len(turns)+1)
		playing.Go(func() {
			for arrival := range queues[number] {
				due := start.Add(time.Duration(arrival+1) * gap)
				latencies[arrival] = turn().Sub(due).Seconds()
			}
		})
	}
	owed := 0
	for arrival := range latencies {
		if arrival == warm {
			say(sample(start))
		}
		if owed == 0 {
			owed = ticks()
		}
		owed--
		queues[arrival%len(queues)] <- arrival
	}
	for _, queue := range queues {
		close(queue)
	}
	playing.Wait()
	last := sample(start)
	last["latencies"] = latencies[warm:]
	say(last)
}

// metronome returns a function that waits for a tick, and says how many have passed. Go's own
// timers wake up to a millisecond late, which is as much as the latencies being measured.
func metronome(gap time.Duration) func() int {
	timer := must(unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK))
	every := unix.NsecToTimespec(gap.Nanoseconds())
	check(unix.TimerfdSettime(timer, 0, &unix.ItimerSpec{Interval: every, Value: every}, nil))
	file := os.NewFile(uintptr(timer), "metronome")
	return func() int {
		var count [8]byte
		must(file.Read(count[:]))
		return int(binary.NativeEndian.Uint64(count[:]))
	}
}

func sample(start time.Time) map[string]any {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return map[string]any{
		"seconds":       time.Since(start).Seconds(),
		"moves":         moves.Load(),
		"matches":       matches.Load(),
		"updates":       updates.Load(),
		"generator_cpu": time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds(),
	}
}

func failWhenStuck() {
	for {
		before := moves.Load()
		time.Sleep(patience)
		if moves.Load() == before {
			fail("no move was answered in %v", patience)
		}
	}
}
