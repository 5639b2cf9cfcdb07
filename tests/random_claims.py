"""Seeded claims over some quantities."""


def random_claim(random, names):
    def term():
        a, b, c = random.choice(names), random.choice(names), random.randint(0, 3)
        forms = [a, a, str(c), f"{c}*{a}", f"{a} + {c}", f"{a} - {b}", f"{a}*{b}", f"2**{a}"]
        return random.choice([*forms, f"{a} // 2", f"{a} % 2", f"min({a}, {b})"])

    def comparison():
        return f"{term()} {random.choice(['<', '<=', '<=', '>', '>=', '==', '!='])} {term()}"

    forms = ["{}", "{}", "not {}", "{} and {}", "{} or {}", "{} or not {}"]
    return random.choice(forms).format(comparison(), comparison())
