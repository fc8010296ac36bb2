// Command goldmark parses each file of a folder on all cores, and does nothing else.
package main

import (
	"log"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/yuin/goldmark/v2/parser"
)

func main() {
	entries, err := os.ReadDir(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	markdown := parser.New()
	var next atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(entries); i = int(next.Add(1)) - 1 {
				data, err := os.ReadFile(filepath.Join(os.Args[1], entries[i].Name()))
				if err != nil {
					log.Fatal(err)
				}
				markdown.Parse(data)
			}
		})
	}
	group.Wait()
}
