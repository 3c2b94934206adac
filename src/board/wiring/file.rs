//! The wiring file. It names only what differs from the OpenChess PCB.

use cozy_chess::{BitBoard, Square};

use super::{Chain, ColourFormat, Level, Wiring, pin};
use crate::input::InputError;
use crate::scenario::{Document, Node, Problem, values};

const KEYS: [&str; 11] = [
    "shift-data",
    "shift-clock",
    "latch",
    "outputs",
    "inputs",
    "transposed",
    "powered",
    "magnet",
    "led-data",
    "leds",
    "colours",
];
const OUTPUTS: [&str; 8] = ["QA", "QB", "QC", "QD", "QE", "QF", "QG", "QH"];

pub fn read(document: &Document) -> Result<Wiring, InputError> {
    document.read(|root| {
        let usual = Wiring::OPENCHESS;
        if root.is_null() {
            return Ok(usual);
        }
        let fields = root.fields(&KEYS)?;
        let pin = |key| fields.read(key, |node| node.parse("a pin such as D2, A0 or GPIO17", pin::parse));
        let level = |key| fields.read(key, |node| node.choice("level", &[("low", Level::Low), ("high", Level::High)]));
        let output = |name: &str| (0..).zip(OUTPUTS).find(|(_, it)| it.eq_ignore_ascii_case(name)).map(|it| it.0);
        let outputs = |node| distinct(node, "the outputs QA to QH, once each", output);
        let inputs = |node| distinct(node, "eight different pins, such as D13 D12 D11 D10 D9 D8 D7 D6", pin::parse);
        let colours = |node: &Node| node.parse("an order of colours such as GRB or RGBW", ColourFormat::from_letters);
        let wiring = Wiring {
            shift_data: pin("shift-data")?.unwrap_or(usual.shift_data),
            shift_clock: pin("shift-clock")?.unwrap_or(usual.shift_clock),
            latch: pin("latch")?.unwrap_or(usual.latch),
            outputs: fields.read("outputs", outputs)?.unwrap_or(usual.outputs),
            inputs: fields.read("inputs", inputs)?.unwrap_or(usual.inputs),
            transposed: fields.read("transposed", Node::flag)?.unwrap_or(usual.transposed),
            powered: level("powered")?.unwrap_or(usual.powered),
            magnet: level("magnet")?.unwrap_or(usual.magnet),
            led_data: pin("led-data")?.unwrap_or(usual.led_data),
            leds: fields.read("leds", read_leds)?.unwrap_or(usual.leds),
            colours: fields.read("colours", colours)?.unwrap_or(usual.colours),
        };
        match repeated(&[&[wiring.shift_data, wiring.shift_clock, wiring.latch][..], &wiring.inputs].concat()) {
            Some(gpio) => Err(root
                .problem(format!("the pin {} has two uses", pin::name(gpio)))
                .hint("a key that is left out keeps its pin of the OpenChess PCB")),
            None => Ok(wiring),
        }
    })
}

fn repeated(all: &[u8]) -> Option<u8> {
    all.iter().enumerate().find(|&(at, one)| all[..at].contains(one)).map(|(_, &one)| one)
}

/// `N` different things, as text or as a list.
fn distinct<const N: usize>(node: &Node, wanted: &str, read: impl Fn(&str) -> Option<u8>) -> Result<[u8; N], Problem> {
    let line = values::line(node)?;
    let all: Option<Vec<u8>> = line.replace(',', " ").split_whitespace().map(read).collect();
    all.filter(|all| repeated(all).is_none()).and_then(|all| all.try_into().ok()).ok_or_else(|| node.mismatch(wanted))
}

fn read_leds(node: &Node) -> Result<[u8; 64], Problem> {
    let square = |name: &str| name.to_ascii_lowercase().parse::<Square>().ok();
    if !node.is_map() {
        let wanted = "a chain such as {first: h8, along: files}, or the 64 squares once each";
        return distinct(node, wanted, |name| square(name).map(|square| square as u8));
    }
    let fields = node.fields(&["first", "along", "serpentine"])?;
    let corner = |name: &str| square(name).filter(|&square| BitBoard::CORNERS.has(square));
    let chain = Chain {
        first: fields.require("first")?.parse("a corner: a1, h1, a8 or h8", corner)?,
        along_ranks: fields.require("along")?.choice("direction", &[("files", false), ("ranks", true)])?,
        serpentine: fields.read("serpentine", Node::flag)?.unwrap_or(false),
    };
    Ok(chain.leds())
}

/// The lines of the file for `wiring`.
pub fn write(wiring: &Wiring) -> Vec<String> {
    let entries = KEYS.iter().zip(texts(wiring)).zip(texts(&Wiring::OPENCHESS));
    entries.filter(|((_, text), usual)| text != usual).map(|((key, text), _)| format!("{key}: {text}")).collect()
}

/// The value of each of the keys.
fn texts(wiring: &Wiring) -> [String; 11] {
    let level = |level| if level == Level::High { "high" } else { "low" }.to_owned();
    let leds = match Chain::all().find(|chain| chain.leds() == wiring.leds) {
        Some(Chain { first, along_ranks, serpentine }) => {
            let along = if along_ranks { "ranks" } else { "files" };
            format!("{{first: {first}, along: {along}{}}}", if serpentine { ", serpentine: true" } else { "" })
        }
        None => wiring.leds.map(|square| Square::index(square.into()).to_string()).join(" "),
    };
    [
        pin::name(wiring.shift_data),
        pin::name(wiring.shift_clock),
        pin::name(wiring.latch),
        wiring.outputs.map(|output| OUTPUTS[usize::from(output)]).join(" "),
        wiring.inputs.map(pin::name).join(" "),
        wiring.transposed.to_string(),
        level(wiring.powered),
        level(wiring.magnet),
        format!("GPIO{}", wiring.led_data),
        leds,
        wiring.colours.to_string(),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Wiring, String> {
        read(&Document::new("wiring.yaml", text)).map_err(|error| error.to_string())
    }

    #[test]
    fn the_openchess_pcb_reads_as_its_netlist_says() {
        let text = "shift-data: D2\nshift-clock: GPIO15\nlatch: d4\noutputs: QH QG QF QE QD QC QB QA\n\
                    inputs: [D13, D12, D11, D10, D9, D8, D7, D6]\nled-data: D5\nleds: {first: h8, along: files}\n\
                    powered: high\nmagnet: low\ncolours: GRBW";
        assert_eq!([parse(text), parse("")], [Ok(Wiring::OPENCHESS), Ok(Wiring::OPENCHESS)]);
        let leds = parse("leds: {first: h1, along: ranks, serpentine: true}").unwrap().leds;
        assert_eq!([leds[0], leds[7], leds[8], leds[63]].map(|it| Square::index(it.into())), {
            [Square::H1, Square::A1, Square::A2, Square::H8]
        });
    }

    #[test]
    fn what_is_written_reads_back() {
        let mut rng = fastrand::Rng::with_seed(5);
        for chain in Chain::all().map(Some).chain([None]) {
            let mut pins: [u8; 30] = std::array::from_fn(|gpio| gpio as u8);
            let mut wiring = Wiring::OPENCHESS;
            [&mut pins[..], &mut wiring.outputs, &mut wiring.leds].into_iter().for_each(|all| rng.shuffle(all));
            [wiring.shift_data, wiring.shift_clock, wiring.latch, wiring.led_data] = [8, 9, 10, 11].map(|at| pins[at]);
            wiring.inputs.copy_from_slice(&pins[..8]);
            (wiring.transposed, wiring.magnet, wiring.powered) = (rng.bool(), Level::High, Level::Low);
            wiring.leds = chain.map_or(wiring.leds, Chain::leds);
            assert_eq!(parse(&write(&wiring).join("\n")), Ok(wiring));
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, cause) in [
            ("latch: 4", "a pin such as D2"),
            ("latch: D30", "a pin such as D2"),
            ("inputs: D6 D6 D8 D9 D10 D11 D12 D13", "eight different pins"),
            ("outputs: QA QB", "QA to QH"),
            ("leds: {first: e4, along: files}", "a corner"),
            ("leds: a1 a2", "64 squares"),
            ("colours: RGBA", "order of colours"),
            ("colors: RGB", "`colours`"),
            ("latch: D13", "D13 has two uses"),
        ] {
            let error = parse(&format!("# A board\n{text}\n")).unwrap_err();
            assert!(error.contains("wiring.yaml:2") && error.contains(cause), "{error}");
        }
    }
}
