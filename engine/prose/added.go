package prose

import (
	"fmt"
	"slices"
	"sync"
)

// Languages is the built-in languages together with those that one project adds.
// Nil stands for the built-in ones alone. It does not change, and is safe for concurrent use.
type Languages struct {
	added []namedList
	// extended holds, for each set that was asked for, the same set with the added phrases.
	extended sync.Map
}

// unusedList is a name that teams' language files may hold, and that no code asks for.
const unusedList = "blocker.stopping"

// With returns the languages and one more, from the text of a file in the form of languages/en.txt.
// An error starts with the number of the line, as in "line 3: ".
func (l *Languages) With(text string) (*Languages, error) {
	text = withoutByteOrderMark(text)
	lists, err := parseLanguage(text)
	if err != nil {
		return nil, err
	}
	known := listNames()
	for _, list := range lists {
		if !slices.Contains(known, list.name) && list.name != unusedList {
			return nil, fmt.Errorf("line %d: there is no list named %s%s", lineAt(text, list.offset), Quote(list.name), Suggest(list.name, known))
		}
	}
	if l != nil {
		lists = slices.Concat(l.added, lists)
	}
	return &Languages{added: lists}, nil
}

// Extend returns a set that [Named] has made, with the phrases that the added languages have in its lists.
// The result is kept, so the set should be one that is made once.
func (l *Languages) Extend(set *Phrases) *Phrases {
	if l == nil {
		return set
	}
	extended, ok := l.extended.Load(set)
	if !ok {
		extended, _ = l.extended.LoadOrStore(set, &Phrases{lists: set.lists, named: set.named, added: l.added})
	}
	return extended.(*Phrases)
}

// listNames returns the names of the built-in lists, sorted.
func listNames() []string {
	builtIn.once.Do(loadBuiltIn)
	var names []string
	for _, first := range builtIn.lists {
		for list := first; list != nil; list = list.next {
			names = append(names, list.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
