import Checker.Trusted.Fields
/-! # The hints of a piece

No proof depends on their values: a hint only says where to count, or what to choose next. -/
namespace Certify.Replay

/-- Little-endian numbers of `width` bytes. -/
structure Hints where
  bytes : ByteArray
  width : UInt8

namespace Base64

def alphabet : List Char :=
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".toList

/-- For each byte, its value as a digit, or 64 if it is none. -/
def digits : ByteArray := ⟨(Array.range 256).map fun byte => (alphabet.idxOf (.ofNat byte)).toUInt8⟩

/-- Appends three bytes for each of so many groups of four digits, from position `i`. -/
def decodeGroups (digits text : @& ByteArray) : (groups i : Nat) → ByteArray → Option ByteArray
  | 0, _, bytes => some bytes
  | groups + 1, i, bytes =>
    let a := digits.get! (text.get! i).toNat
    let b := digits.get! (text.get! (i + 1)).toNat
    let c := digits.get! (text.get! (i + 2)).toNat
    let d := digits.get! (text.get! (i + 3)).toNat
    if a ||| b ||| c ||| d ≥ 64 then none
    else decodeGroups digits text groups (i + 4) <|
      bytes.push (a <<< 2 ||| b >>> 4) |>.push (b <<< 4 ||| c >>> 2) |>.push (c <<< 6 ||| d)

def decode (text : String) : Option ByteArray := do
  let padding := if text.endsWith "==" then 2 else if text.endsWith "=" then 1 else 0
  let text := text.toUTF8
  guard (text.size % 4 == 0)
  let groups := text.size / 4
  let text := padding.fold (init := text) fun i _ text => text.set! (text.size - 1 - i) 'A'.toUInt8
  let bytes ← decodeGroups digits text groups 0 (.emptyWithCapacity (3 * groups))
  return bytes.extract 0 (3 * groups - padding)

end Base64

namespace Hints

/-- The keys `width` and `hints` of a piece. Decoding is put off, to be done in its thread. -/
def read (piece : Json) : Check (Unit → Check Hints) := do
  let width := (← (piece.get "width").asNatural "width").val
  ensure (width == 1 || width == 2 || width == 4) "width must be 1, 2 or 4"
  let text ← (piece.get "hints").asText "hints"
  return fun _ => do
    let some bytes := Base64.decode text | reject "hints must be in base 64"
    ensure (bytes.size % width == 0) "the last hint is cut short"
    return ⟨bytes, width.toUInt8⟩

@[inline] def size (hints : Hints) : Nat := hints.bytes.size >>> (hints.width >>> 1).toNat

@[inline] def get (hints : Hints) (i : Nat) : Nat :=
  let byte (j : Nat) := (hints.bytes.get! j).toUInt32
  if hints.width == 1 then (byte i).toNat
  else if hints.width == 2 then (byte (i + i) ||| byte (i + i + 1) <<< 8).toNat
  else
    let j := i + i + i + i
    (byte j ||| byte (j + 1) <<< 8 ||| byte (j + 2) <<< 16 ||| byte (j + 3) <<< 24).toNat

def runOut {α : Type} : Check α := reject "the hints run out"

def outOfRange {α : Type} : Check α := reject "a hint names no cell or no point"

/-- The hint at a position, which must be below `count`. -/
@[inline] def index (hints : Hints) (position count : Nat) : Check (Fin count) :=
  if hints.size ≤ position then runOut
  else if below : hints.get position < count then .ok ⟨_, below⟩ else outOfRange

/-- All hints must have been read. -/
def finish (hints : Hints) (position : Nat) : Check Unit :=
  ensure (position == hints.size) "hints are left over"

@[specialize] def siftFrom (hints : @& Hints) (most : @& Nat) (isDead : Nat → Nat → Bool)
    (candidates : @& Array Nat) (i position : Nat) (kept : Array Nat) : Check (Array Nat) :=
  if inside : i < candidates.size then
    let hint := hints.get position
    if most < hint then outOfRange
    else if hint != 0 && isDead candidates[i] (hint - 1) then
      siftFrom hints most isDead candidates (i + 1) (position + 1) kept
    else siftFrom hints most isDead candidates (i + 1) (position + 1) (kept.push candidates[i])
  else .ok kept

/-- Reads a hint for each candidate. The hint 0 keeps it. A hint from 1 to `most` names a place,
counted from 0, and the candidate is dropped if it is dead there. -/
@[inline] def sift (hints : Hints) (position most : Nat) (candidates : Array Nat)
    (isDead : (candidate place : Nat) → Bool) : Check (Array Nat) :=
  if hints.size < position + candidates.size then runOut
  else siftFrom hints most isDead candidates 0 position (.emptyWithCapacity candidates.size)

variable {hints : Hints} {position most : Nat} {candidates kept : Array Nat}
  {isDead : Nat → Nat → Bool}

theorem siftFrom_sound {i : Nat} {old : Array Nat}
    (ok : siftFrom hints most isDead candidates i position old = .ok kept) :
    ∃ new, kept.toList = old.toList ++ new ∧ new.Sublist (candidates.toList.drop i) ∧
      ∀ c ∈ candidates.toList.drop i, (∀ place, isDead c place = false) → c ∈ new := by
  fun_induction siftFrom hints most isDead candidates i position old with
  | case1 => cases ok
  | case2 i _ _ inside _ _ dead ih =>
    obtain ⟨new, appended, sublist, all⟩ := ih ok
    rw [List.drop_eq_getElem_cons (by simpa)]
    exact ⟨new, appended, sublist.cons _,
      List.forall_mem_cons.2 ⟨fun alive => by simp_all only [Array.getElem_toList, Bool.and_false,
        Bool.false_eq_true], all⟩⟩
  | case3 i _ _ inside _ _ _ ih =>
    obtain ⟨new, appended, sublist, all⟩ := ih ok
    rw [List.drop_eq_getElem_cons (by simpa)]
    exact ⟨candidates[i] :: new, by simp [appended], sublist.cons_cons _,
      List.forall_mem_cons.2 ⟨fun _ => .head _, fun c mem alive => .tail _ (all c mem alive)⟩⟩
  | case4 i _ _ past =>
    cases ok
    exact ⟨[], by simp, by simp, by simp [List.drop_of_length_le (Nat.le_of_not_lt past)]⟩

theorem sift_sound (ok : hints.sift position most candidates isDead = .ok kept) :
    kept.toList.Sublist candidates.toList ∧
      ∀ c ∈ candidates, (∀ place, isDead c place = false) → c ∈ kept := by
  rw [sift] at ok
  split at ok
  · cases ok
  · obtain ⟨new, appended, sublist, all⟩ := siftFrom_sound ok
    obtain rfl : kept.toList = new := by simpa using appended
    exact ⟨sublist, by simpa using all⟩

end Hints
end Certify.Replay
