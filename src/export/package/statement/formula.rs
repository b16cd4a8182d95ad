//! The formulas of a story, as LaTeX can set them.

/// The signs that LaTeX has only in formulas, and the command of each.
const SIGNS: &[(char, &str)] = &[
    ('≤', "\\le"),
    ('≥', "\\ge"),
    ('≠', "\\ne"),
    ('×', "\\times"),
    ('−', "-"),
    ('←', "\\leftarrow"),
    ('↑', "\\uparrow"),
    ('→', "\\rightarrow"),
    ('↓', "\\downarrow"),
];

/// The commands of LaTeX, amsmath and amssymb that are known to typeset in a formula. Any other may
/// be undefined on a judge, or may read its files.
const COMMANDS: &str = "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa \
    lambda mu nu xi pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi \
    Sigma Upsilon Phi Psi Omega ell infty emptyset varnothing partial nabla prime angle triangle \
    square blacksquare Box top bot forall exists nexists neg lnot pm mp times div cdot ast star circ \
    bullet oplus ominus otimes odot cup cap setminus wedge vee land lor mod bmod pmod le leq ge geq \
    leqslant geqslant nleq ngeq ne neq ll gg equiv approx sim simeq cong propto prec succ preceq \
    succeq in notin ni subset subseteq subsetneq supset supseteq mid nmid parallel perp not to gets \
    mapsto leftarrow rightarrow uparrow downarrow leftrightarrow updownarrow Leftarrow Rightarrow \
    Uparrow Downarrow Leftrightarrow longleftarrow longrightarrow longleftrightarrow Longrightarrow \
    Longleftrightarrow xrightarrow xleftarrow nearrow searrow nwarrow swarrow implies iff dots ldots \
    cdots vdots ddots dotsc dotsb colon sum prod int bigcup bigcap bigoplus bigvee bigwedge limits \
    nolimits lt gt \
    frac dfrac tfrac binom dbinom tbinom choose over overline underline overbrace underbrace \
    overset underset stackrel substack boxed bar hat widehat tilde widetilde vec dot ddot \
    overrightarrow left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr lfloor rfloor \
    lceil rceil langle rangle lbrace rbrace lbrack rbrack vert Vert lvert rvert lVert rVert backslash \
    text textrm textbf textit texttt textsf mbox mathrm mathbf mathit mathtt mathsf mathcal mathbb \
    mathfrak boldsymbol operatorname mathbin mathrel mathop displaystyle textstyle scriptstyle quad \
    qquad hspace phantom hline begin end";

/// The commands that are more than one symbol, and so cannot be a script without braces.
const OPERATORS: &str = "min max gcd log lg ln exp sin cos tan arcsin arccos arctan lim sup inf det deg \
    dim arg Pr sqrt";

const ENVIRONMENTS: &str =
    "aligned gathered array cases matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix";

pub(super) fn command_for(character: char) -> Option<&'static str> {
    SIGNS.iter().find(|&&(sign, _)| sign == character).map(|&(_, command)| command)
}

/// The commands and the single characters of a formula, each with the text that follows it.
fn tokens(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = match rest.strip_prefix('\\') {
            Some(name) => match name.bytes().take_while(u8::is_ascii_alphabetic).count() {
                0 => 1 + name.chars().next().map_or(0, char::len_utf8),
                letters => 1 + letters,
            },
            None => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        Some((token, after))
    })
}

/// The formula with a backslash before each sign that would end its line or stop the typesetter.
pub(in crate::export::package) fn escape(source: &str) -> String {
    let has_columns = source.contains("\\begin");
    let escaped = tokens(source).map(|(token, _)| match token {
        "%" => "\\%",
        "#" => "\\#",
        "&" if !has_columns => "\\&",
        other => other,
    });
    escaped.collect()
}

/// The formula in LaTeX, without its dollar signs.
pub(super) fn to_latex(source: &str) -> String {
    let written = tokens(source).map(|(token, _)| match (token, token.parse().ok()) {
        ("\\lt", _) => "<".into(),
        ("\\gt", _) => ">".into(),
        (_, Some(sign)) => match command_for(sign) {
            Some(command) => format!("\\ensuremath{{{command}}}"),
            None if sign.is_ascii() => token.into(),
            None => format!("\\mbox{{{sign}}}"),
        },
        _ => token.to_owned(),
    });
    written.collect()
}

/// Why LaTeX may stop at the formula, if a reason is found.
pub(super) fn fault(source: &str) -> Option<String> {
    // The scripts that the last atom has, in each open group.
    let (mut scripts, mut is_argument) = (vec![String::new()], false);
    for (token, after) in tokens(source).filter(|(token, _)| !token.trim().is_empty()) {
        if let Some(fault) = token.strip_prefix('\\').and_then(|name| command_fault(name, after)) {
            return Some(fault);
        }
        let is_last = after.trim_start().starts_with(['}', '^', '_']) || after.trim().is_empty();
        let atom = scripts.last_mut()?;
        match token {
            "^" | "_" if is_last => return Some(format!("nothing follows `{token}`")),
            "^" | "_" if atom.contains(token) => {
                return Some(format!("a second `{token}` needs braces"));
            }
            "'" if atom.contains('^') && !is_argument => {
                return Some("`'` after `^` needs braces".into());
            }
            _ if is_argument && is_in(OPERATORS, token.trim_start_matches('\\')) => {
                return Some(format!("`{token}` as a script needs braces"));
            }
            "^" | "_" => atom.push_str(token),
            "}" => _ = scripts.pop(),
            _ if !is_argument => atom.clear(),
            _ => {}
        }
        scripts.extend((token == "{").then(String::new));
        is_argument = matches!(token, "^" | "_");
    }
    let count = |name: &str| tokens(source).filter(|&(token, _)| token == name).count();
    let pairs = [("\\left", "\\right"), ("\\begin", "\\end"), ("{", "}")];
    let (opening, closing) = pairs.into_iter().find(|(first, last)| count(first) != count(last))?;
    Some(format!("`{opening}` and `{closing}` do not pair up"))
}

/// Why LaTeX may stop at the command of this name, which `after` follows.
fn command_fault(name: &str, after: &str) -> Option<String> {
    let (first, rest) = argument(after).unwrap_or_default();
    let is_math = |(token, _): (&str, &str)| {
        ["^", "_"].contains(&token) || token.len() > 2 && token.starts_with('\\')
    };
    let fault = match name {
        "begin" | "end" if !is_in(ENVIRONMENTS, first.trim_matches(['{', '}'])) => {
            format!("`{first}` is none of {}", ENVIRONMENTS.replace(' ', ", "))
        }
        "left" | "right" if after.trim_start().starts_with(['{', '}']) => {
            format!("a brace after `\\{name}` must be `\\{{` or `\\}}`")
        }
        _ if (name.ends_with("frac") || name.ends_with("binom")) && argument(rest).is_none() => {
            format!("`\\{name}` needs two arguments")
        }
        _ if is_in("text textrm textbf textit texttt textsf mbox", name)
            && tokens(first).any(is_math) =>
        {
            format!("`_`, `^` and commands cannot stand inside `\\{name}`")
        }
        _ if is_in(COMMANDS, name) || is_in(OPERATORS, name) => return None,
        _ if name.len() == 1 && "\\{}|,;:! %#&_$".contains(name) => return None,
        _ => format!("`\\{name}` is not among the common commands that a judge has"),
    };
    Some(fault)
}

/// The token or the group with which the text begins, and the rest.
fn argument(text: &str) -> Option<(&str, &str)> {
    let (text, mut depth) = (text.trim_start(), 0);
    let (_, rest) = tokens(text).find(|&(token, _)| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        depth <= 0
    })?;
    (depth == 0).then(|| text.split_at(text.len() - rest.len()))
}

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}
