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
    nolimits min max gcd log lg ln exp sin cos tan arcsin arccos arctan lim sup inf det deg dim arg Pr \
    frac dfrac tfrac binom dbinom tbinom choose over sqrt overline underline overbrace underbrace \
    overset underset stackrel substack boxed bar hat widehat tilde widetilde vec dot ddot \
    overrightarrow left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr lfloor rfloor \
    lceil rceil langle rangle lbrace rbrace lbrack rbrack vert Vert lvert rvert lVert rVert backslash \
    text textrm textbf textit texttt textsf mbox mathrm mathbf mathit mathtt mathsf mathcal mathbb \
    mathfrak boldsymbol operatorname mathbin mathrel mathop displaystyle textstyle scriptstyle quad \
    qquad hspace phantom hline begin end";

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
    let is_in = |list: &str, name: &str| list.split(' ').any(|known| known == name);
    // The scripts that the last atom has, in each open group.
    let (mut scripts, mut is_argument) = (vec![String::new()], false);
    for (token, after) in tokens(source).filter(|(token, _)| !token.trim().is_empty()) {
        let name = token.strip_prefix('\\');
        let is_known = match name {
            Some("begin" | "end") => after
                .strip_prefix('{')
                .and_then(|rest| rest.split_once('}'))
                .is_some_and(|(name, _)| is_in(ENVIRONMENTS, name)),
            Some(name) if name.len() == 1 && "\\{}|,;:! %#&_$".contains(name) => true,
            Some(name) => is_in(COMMANDS, name) || is_in("lt gt", name),
            None => true,
        };
        if !is_known {
            return Some(format!("`{token}` is not among the common commands that a judge has"));
        }
        let is_last = after.trim_start().starts_with(['}', '^', '_']) || after.trim().is_empty();
        let atom = scripts.last_mut()?;
        match token {
            "^" | "_" if is_last => return Some(format!("nothing follows `{token}`")),
            "^" | "_" if atom.contains(token) => {
                return Some(format!("a second `{token}` needs braces"));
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
