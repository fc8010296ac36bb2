package rules_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/rules"
)

// TestARulesFileServesThatRuleAlone also fails where a helper file uses such a name, as another rule could reach it that way.
func TestARulesFileServesThatRuleAlone(t *testing.T) {
	isRuleFile := map[string]bool{}
	for _, rule := range rules.All() {
		isRuleFile[rule.Code+".go"] = true
	}
	topics, _ := filepath.Glob("internal/*")
	listed := 0
	for _, topic := range topics {
		files := token.NewFileSet()
		uses, list := usesIn(t, files, topic)
		for name, declared := range uses {
			from, to := files.Position(name.Pos()), files.Position(declared.Pos())
			switch {
			case from.Filename == to.Filename || !isRuleFile[filepath.Base(to.Filename)]:
				continue
			case filepath.Base(to.Filename) == "invalid_schema.go" && name.Name == "actual":
				continue // the one exception, which words a value for three rules
			case list != nil && list.Contains(name.Pos()):
				listed++
			default:
				t.Errorf("%s uses %s of %s; move that to a file named for its job", from, name.Name, filepath.Base(to.Filename))
			}
		}
	}
	if listed != len(isRuleFile) {
		t.Errorf("the topics list %d rules from their files, want %d", listed, len(isRuleFile))
	}
}

// usesIn returns what each name in a package's code stands for, and the scope of its function Rules, if it has one.
func usesIn(t *testing.T, files *token.FileSet, folder string) (map[*ast.Ident]types.Object, *types.Scope) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	var parsed []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, file)
	}
	// Only the package's own names matter, so its imports are not loaded, and the errors that follow are ignored.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	checked, _ := (&types.Config{Error: func(error) {}}).Check(folder, files, parsed, &info)
	if list, ok := checked.Scope().Lookup("Rules").(*types.Func); ok {
		return info.Uses, list.Scope()
	}
	return info.Uses, nil
}
