package main

import (
	"fmt"
	"os"
	"strings"
)

// memoryPeak is the most that any server of the run held.
type memoryPeak struct {
	kilobytes int
	row       string
}

// note reads the kernel's high-water mark of a process, which only Linux keeps.
func (m *memoryPeak) note(row string, pid int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int
	if _, err := fmt.Sscan(figure, &kilobytes); err == nil && kilobytes > m.kilobytes {
		m.kilobytes, m.row = kilobytes, row
	}
}

func benchMemory(b *bench) {
	if b.memory.kilobytes == 0 {
		b.note("Not measured: it needs Linux and a row that starts a server.")
		return
	}
	b.atMost("resident memory, highest in row "+b.memory.row, float64(b.memory.kilobytes)*1024/1e6, 150, " MB")
}
