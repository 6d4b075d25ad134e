"func.func"() <{arg_attrs = [{}], function_type = (i32) -> i32, res_attrs = [{}], sym_name = "f"}> ({
^bb0(%x: i32):
  func.return %x : i32
}) : () -> ()
