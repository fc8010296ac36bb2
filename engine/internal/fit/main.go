// Command fit makes the weights of the fitted models from labelled handoffs, and prints how well they
// do on owners that they have not seen. The same labels and clones give the same file each time.
//
//	go run ./engine/internal/fit CLONES
package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

type arguments struct {
	Clones  string `arg:"" type:"existingdir" help:"A folder with a clone of each labelled repository, named OWNER+NAME."`
	Labels  string `default:"testdata/labels/fitted.tsv" help:"The labels of real handoffs."`
	Own     string `default:"testdata/labels/own.txtar" help:"The project's own examples, which are fitted on but never scored."`
	Weights string `default:"engine/internal/model/weights.txt" help:"The file to write."`
	Curve   bool   `help:"Also print the accuracy with fewer labelled files."`
	Misses  bool   `help:"Also print each file that is misread by a model that has not seen it."`
}

func main() {
	var args arguments
	kong.Parse(&args).FatalIfErrorf(run(args))
}

func run(args arguments) error {
	files, err := readLabelled(args.Labels, args.Clones)
	if err != nil {
		return err
	}
	own, err := readOwn(args.Own)
	if err != nil {
		return err
	}
	files = append(files, own...)

	models := newCrossed()
	readings := fitReader(models, files, func(*labelled) bool { return true })

	printReadings(readings, args.Misses)
	scratch, err := os.MkdirTemp("", "fit")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	states, err := fitProgress(models, readings, scratch)
	if err != nil {
		return err
	}
	printProgress(states, args.Misses)
	if args.Curve {
		printCurve(files)
	}
	fmt.Println("wrote", args.Weights)
	return os.WriteFile(args.Weights, []byte(models[folds].Format()), 0o644)
}
