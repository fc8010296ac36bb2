package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
)

const before, after = "the old content\n", "the new content, which is longer\n"

func existing(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "record.md")
	if err := os.WriteFile(path, []byte(before), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func wantAlone(t *testing.T, path string) {
	t.Helper()
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v (%v), want one file", entries, err)
	}
}

// halfway runs a function in the middle of each write.
func halfway(t *testing.T, interrupt func() error) {
	whole := write
	t.Cleanup(func() { write = whole })
	write = func(file *os.File, data []byte) (int, error) {
		half, err := whole(file, data[:len(data)/2])
		if err = errors.Join(err, interrupt()); err != nil {
			return half, err
		}
		return whole(file, data[half:])
	}
}

func TestWritesKeepTheMode(t *testing.T) {
	for _, save := range []func(path string) error{
		func(path string) error { return Write(path, []byte(after)) },
		func(path string) error { return Replace(path, []byte(before), []byte(after)) },
	} {
		path := existing(t)
		old, _ := os.Stat(path)
		if err := save(path); err != nil {
			t.Fatal(err)
		}
		wantContent(t, path, after)
		wantAlone(t, path)
		if info, _ := os.Stat(path); info.Mode() != old.Mode() {
			t.Errorf("the mode is %v, want %v", info.Mode(), old.Mode())
		}
	}
}

func TestFullDiskLeavesTheOldFile(t *testing.T) {
	path := existing(t)
	halfway(t, func() error { return syscall.ENOSPC })
	for _, err := range []error{Replace(path, []byte(before), []byte(after)), Write(path, []byte(after)), Create(path+".new", []byte(after))} {
		if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want a full disk and the file's name", err)
		}
	}
	wantContent(t, path, before)
	wantAlone(t, path)
}

func TestEditMadeMeanwhileIsKept(t *testing.T) {
	const edited = "the OLD content\n" // of the same size, within the same second
	path := existing(t)
	halfway(t, func() error { return os.WriteFile(path, []byte(edited), 0o640) })
	if err := Replace(path, []byte(before), []byte(after)); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
	wantContent(t, path, edited)
	wantAlone(t, path)
}

func TestKillLeavesTheOldFile(t *testing.T) {
	const variable = "ATOMICFILE_TEST_PATH"
	if path := os.Getenv(variable); path != "" {
		halfway(t, func() error {
			fmt.Println("halfway")
			_, _ = io.ReadAll(os.Stdin)
			return io.EOF
		})
		t.Fatal("not killed:", Replace(path, []byte(before), []byte(after)))
	}
	path := existing(t)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+path)
	_, inErr := child.StdinPipe()
	out, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr, child.Start()); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	if err := child.Process.Kill(); err != nil || child.Wait() == nil || line != "halfway\n" {
		t.Fatalf("the writer said %q, and the kill gave %v", line, err)
	}
	wantContent(t, path, before)
	if err := Replace(path, []byte(before), []byte(after)); err != nil {
		t.Errorf("the next write failed: %v", err)
	}
}

func TestOneOfManyWritersWins(t *testing.T) {
	race := func(path string, loss error, save func(data []byte) error) {
		var wins atomic.Int32
		var group sync.WaitGroup
		for i := range 12 {
			group.Go(func() {
				if err := save(fmt.Append(nil, i)); err == nil {
					wins.Add(1)
					wantContent(t, path, fmt.Sprint(i))
				} else if !errors.Is(err, loss) {
					t.Error(err)
				}
			})
		}
		if group.Wait(); wins.Load() != 1 {
			t.Errorf("%d writers won, want 1", wins.Load())
		}
		wantAlone(t, path)
	}
	fresh := filepath.Join(t.TempDir(), "claim")
	race(fresh, fs.ErrExist, func(data []byte) error { return Create(fresh, data) })
	path := existing(t)
	race(path, ErrChanged, func(data []byte) error { return Replace(path, []byte(before), data) })
}

func TestLockAdmitsOneAtATime(t *testing.T) {
	path := existing(t)
	folder := filepath.Dir(path)
	// A killed process leaves the file, but not its lock.
	if err := os.WriteFile(filepath.Join(folder, LockName), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	var inside atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				lock := LockFolder(folder)
				if inside.Add(1) > 1 {
					t.Error("two hold the lock")
				}
				runtime.Gosched()
				inside.Add(-1)
				lock.Unlock()
			}
		})
	}
	group.Wait()
	wantAlone(t, path)
}

func TestCreateWithoutHardLinks(t *testing.T) {
	staged, taken := existing(t), existing(t)
	if err := reserveAndRename(staged, taken); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v, want fs.ErrExist", err)
	}
	if err := reserveAndRename(staged, staged+".new"); err != nil {
		t.Fatal(err)
	}
	wantContent(t, staged+".new", before)
	wantAlone(t, staged)
}

func TestReplaceRefusesSymlinksAndReadOnlyFiles(t *testing.T) {
	path := existing(t)
	if link := path + ".link"; os.Symlink(path, link) == nil && Replace(link, []byte(before), []byte(after)) == nil {
		t.Error("a symlink was replaced")
	}
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	if err := Replace(path, []byte(before), []byte(after)); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v, want a refusal of the read-only file", err)
	}
	wantContent(t, path, before)
}
