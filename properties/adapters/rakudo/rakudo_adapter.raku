# Rakudo's Metamodel::ClassHOW: its orders, method calls, and callsame.
use v6.d;

# Rakudo's own JSON, which needs no module from outside.
my constant JSON = Rakudo::Internals::JSON;

# The classes whose methods the latest call has run, in turn.
my Int @reached;

# A method that notes its class, and hands over to the next method if it is part of a chain.
sub noting-method(Int $index, Bool $chained --> Method) {
    $chained
      ?? anon method () { @reached.push($index); callsame }
      !! anon method () { @reached.push($index) }
}

# The new class, or else the word for its rejection. Lookup i is about the method "qi".
sub declare(Int $index, %declared, @classes, @lookups --> Mu) {
    my $class := Metamodel::ClassHOW.new_type(name => %declared<name>);
    $class.^add_parent(@classes[$_]<>) for %declared<bases>.list;
    for @lookups.kv -> $number, %lookup {
        next unless $index == any(%lookup<defined_in>.list) | (%lookup<after> // -1);
        $class.^add_method("q$number", noting-method($index, %lookup<after>.defined).clone);
    }
    return $class.^compose;
    CATCH {
        when .message.starts-with('Could not build C3 linearization') { return 'inconsistent' }
        when .message.contains('already has parent') { return 'duplicate-base' }
    }
}

# The class whose method a call reaches first, or else next after that of the class `after`.
sub look-up(@classes, Int $number, %lookup --> Int) {
    my $class := @classes[%lookup<class>]<>;
    return Int if $class.DEFINITE;
    @reached = ();
    $class.CREATE.?"q$number"();
    return @reached[0] without %lookup<after>;
    my $position = @reached.first(%lookup<after>, :k);
    $position.defined ?? @reached[$position + 1] !! Int
}

sub answer(%case --> Hash) {
    my @lookups = (%case<lookups> // ()).list;
    my Mu @classes = Any;
    for 1 ..^ %case<classes>.elems -> $index {
        @classes[$index] = declare($index, %case<classes>[$index], @classes, @lookups);
    }
    my @orders = %case<ask>.list.map: -> $index {
        my $class := @classes[$index]<>;
        # Any stands for the root, so Mu, which is above it, is left out.
        $class.DEFINITE ?? $class !! $class.^mro.head(*-1).map(-> Mu \member {
            @classes.first(-> Mu \other { other<> =:= member<> }, :k)
        }).Array
    };
    my @found = @lookups.kv.map: -> $number, %lookup { look-up(@classes, $number, %lookup) };
    return { :@orders, :@found };
    CATCH { default { return { error => "{.^name}: {.message}" } } }
}

sub send(%message --> Nil) {
    put JSON.to-json(%message, :!pretty);
    $*OUT.flush;
}

send {
    c3check  => 1,
    name     => "Rakudo {$*RAKU.compiler.version}",
    root     => 'Any',
    features => <same-names any-names lookup super>,
};
for $*IN.lines -> $line {
    send { results => JSON.from-json($line)<cases>.map(&answer).Array };
}
