# shellcheck shell=bash
# Written by `make manual` from the tables in cli/.
_motes() {
    local current=$2 previous=$3 name='' offer='' flags='' words=''
    ((COMP_CWORD > 1)) && name=${COMP_WORDS[1]}
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    case $name in
    '') offer=subcommand flags='--help --version' ;;
    render)
        case $previous in
        --output | -o) offer=path ;;
        --set) offer=nothing ;;
        --var) offer=nothing ;;
        --frames) offer=nothing ;;
        --audio) offer=path ;;
        --codec) offer=nothing ;;
        --crf) offer=nothing ;;
        --bit-depth) offer=nothing ;;
        --encoder-option) offer=nothing ;;
        --matte) offer=nothing ;;
        --pipeline) offer=nothing words='compute raster' ;;
        --block-limit) offer=nothing ;;
        --device) offer=nothing ;;
        --shard) offer=nothing ;;
        --threads) offer=nothing ;;
        --stats-json) offer=path ;;
        *) offer=preset flags='--help --output --discard --set --var --frames --audio --codec --crf --bit-depth --encoder-option --matte --draft --pipeline --block-limit --device --require-gpu --resume --shard --threads --quiet --stats --stats-json' ;;
        esac
        ;;
    sheet)
        case $previous in
        --output | -o) offer=path ;;
        --frames) offer=nothing ;;
        --count) offer=nothing ;;
        --columns) offer=nothing ;;
        --tile-width) offer=nothing ;;
        --set) offer=nothing ;;
        --var) offer=nothing ;;
        --pipeline) offer=nothing words='compute raster' ;;
        --block-limit) offer=nothing ;;
        --device) offer=nothing ;;
        *) offer=preset flags='--help --output --frames --count --columns --tile-width --quiet --set --var --draft --pipeline --block-limit --device --require-gpu' ;;
        esac
        ;;
    dump)
        case $previous in
        --output | -o) offer=path ;;
        --time) offer=nothing ;;
        --set) offer=nothing ;;
        --var) offer=nothing ;;
        --pipeline) offer=nothing words='compute raster' ;;
        --block-limit) offer=nothing ;;
        --device) offer=nothing ;;
        *) offer=preset flags='--help --output --time --set --var --draft --pipeline --block-limit --device --require-gpu' ;;
        esac
        ;;
    check)
        case $previous in
        --set) offer=nothing ;;
        --var) offer=nothing ;;
        *) offer=preset flags='--help --set --var' ;;
        esac
        ;;
    compare)
        case $previous in
        --frames) offer=nothing ;;
        --threads) offer=nothing ;;
        --tolerance) offer=nothing ;;
        --max-pixels) offer=nothing ;;
        --min-psnr) offer=nothing ;;
        --min-ssim) offer=nothing ;;
        --junit) offer=path ;;
        --report) offer=path ;;
        --diff) offer=folder ;;
        --set) offer=nothing ;;
        --var) offer=nothing ;;
        --pipeline) offer=nothing words='compute raster' ;;
        --block-limit) offer=nothing ;;
        --device) offer=nothing ;;
        *) offer=preset flags='--help --frames --threads --tolerance --max-pixels --min-psnr --min-ssim --json --junit --report --diff --set --var --draft --pipeline --block-limit --device --require-gpu' ;;
        esac
        ;;
    batch)
        case $previous in
        --rows) offer=path ;;
        --output | -o) offer=path ;;
        --log) offer=path ;;
        --set) offer=nothing ;;
        --var) offer=nothing ;;
        --frames) offer=nothing ;;
        --audio) offer=path ;;
        --codec) offer=nothing ;;
        --crf) offer=nothing ;;
        --bit-depth) offer=nothing ;;
        --encoder-option) offer=nothing ;;
        --matte) offer=nothing ;;
        --pipeline) offer=nothing words='compute raster' ;;
        --block-limit) offer=nothing ;;
        --device) offer=nothing ;;
        --shard) offer=nothing ;;
        --threads) offer=nothing ;;
        --stats-json) offer=path ;;
        *) offer=preset flags='--help --rows --output --log --set --var --frames --audio --codec --crf --bit-depth --encoder-option --matte --draft --pipeline --block-limit --device --require-gpu --resume --shard --threads --quiet --stats --stats-json' ;;
        esac
        ;;
    join)
        case $previous in
        --audio) offer=path ;;
        *) offer=path flags='--help --audio --clean --quiet' ;;
        esac
        ;;
    submit)
        case $previous in
        --tasks) offer=nothing ;;
        --max-running) offer=nothing ;;
        --join-option) offer=nothing ;;
        *) offer=preset flags='--help --tasks --max-running --join-option --dry-run' ;;
        esac
        ;;
    devices)
        case $previous in
        *) offer=nothing flags='--help --json' ;;
        esac
        ;;
    presets)
        case $previous in
        *) offer=built_in flags='--help --artwork --reference --schema' ;;
        esac
        ;;
    help)
        case $previous in
        --format) offer=nothing words='text markdown man bash zsh' ;;
        *) offer=subcommand flags='--help --format' ;;
        esac
        ;;
    esac
    [[ $current == -* && $flags ]] && offer=nothing words=$flags
    case $offer in
    subcommand) words='render sheet dump check compare batch join submit devices presets help' ;;
    preset | built_in) words=$("$1" presets 2>/dev/null | cut -d ' ' -f 1) ;;
    esac
    mapfile -t COMPREPLY < <(
        compgen -W "$words" -- "$current"
        case $offer in
        path | preset) compgen -f -- "$current" ;;
        folder) compgen -d -- "$current" ;;
        esac
    )
}
complete -o filenames -F _motes motes
