package wasmopt

import "regexp"

// finalCall matches the functions that leave only by unwinding the stack, and
// whose callers are not resumed behind the call. Knowing them spares the
// browser's compiler from saving every value for the code that follows.
var finalCall = regexp.MustCompile(`^runtime\.(sigpanic|gopanic|goPanic\w+|panic(wrap|divide|shift|dottype[EI])|throw|fatal|morestack(_noctxt)?)$`)

// finalCalls finds them by number, in the content of a "name" section.
func finalCalls(names []byte) map[int]bool {
	const functionNames = 1
	final := map[int]bool{}
	for r := (reader{data: names}); len(r.data) > 0; {
		id := r.number()
		if list := (reader{data: r.take(r.number())}); id == functionNames {
			for range list.number() {
				if number := list.number(); finalCall.Match(list.take(list.number())) {
					final[number] = true
				}
			}
		}
	}
	return final
}
