package records

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestSimultaneousNewWritesOneRecord(t *testing.T) {
	keeper, folder := newKeeper(t), t.TempDir()
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			draft := Draft{Topic: fmt.Sprint("Payroll ", i), References: []string{"PAY-1"}, Next: "Rerun April."}
			if _, _, err := keeper.New(folder, draft, UpdateActive); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if names, err := markdownIn(folder); err != nil || len(names) != 1 {
		t.Errorf("the folder holds %v (%v), want one record", names, err)
	}
}

func TestRecordsCannotSupersedeEachOther(t *testing.T) {
	keeper := newKeeper(t)
	for _, subfolder := range []string{".", archive, ".", archive} {
		folder := t.TempDir()
		must(t, os.Mkdir(filepath.Join(folder, archive), 0o777))
		paths := []string{filepath.Join(folder, name), filepath.Join(folder, subfolder, successorName)}
		for _, path := range paths {
			must(t, os.WriteFile(path, plainSample().bytes(), 0o644))
		}
		var closed atomic.Int32
		var group sync.WaitGroup
		for i, path := range paths {
			group.Go(func() {
				if _, err := keeper.Supersede(path, paths[1-i]); err == nil {
					closed.Add(1)
				}
			})
		}
		group.Wait()
		if closed.Load() != 1 {
			t.Errorf("with one record in %s, %d were closed, want 1", subfolder, closed.Load())
		}
	}
}
